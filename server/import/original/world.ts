import { NPC_KINDS } from "../../../shared/content/ids.ts";
import type { Level } from "../../../shared/content/levels/level.ts";
import { NPCS } from "../../../shared/content/npcs.ts";
import { QUESTS } from "../../../shared/content/quests.ts";
import { SHOP_LISTINGS } from "../../../shared/content/shop.ts";
import { FIXED_TORTOISES, plannedTortoiseId } from "../../../shared/content/tortoises.ts";
import { ZEUS_ID } from "../../../shared/content/winTiers.ts";
import { hashOf } from "../../access/secrets.ts";
import type { Note, SavedSections } from "../../durable/index.ts";
import { tilesOf } from "../../game/savedValues.ts";
import { quote } from "../problems.ts";
import { asId, oneOf, vocabulary } from "../spelling.ts";
import { footingAt, levelNamed, spawnOf } from "./places.ts";
import type { OriginalSave } from "./schema.ts";

/** Hermes has these in both games. What else he sells here is in stock. */
const SHARED_SHOP_SLOTS = [1, 2];

const npcMarked = vocabulary(
  NPC_KINDS.map((npc) => [npc === "hermes" ? "npc:shop" : `npc:${npc}`, npc] as const),
);
const npcIn = (id: string) => npcMarked(id.split("@", 1)[0] ?? "");
const fixedTortoise = oneOf(FIXED_TORTOISES);

const counted = (count: number, noun: string) => `${count} ${noun}${count === 1 ? "" : "s"}`;

export function worldOf(save: OriginalSave, level: Level, note: Note): SavedSections {
  const { difficulty, lootSeedsByRoom, completedQuestsByKind, tortoiseTotal } = save;
  const { questJumps, questEnemiesKilled, questGoldSpent, questShieldsCollected } = save;
  // What that game does not decide follows from its seeds, so one file always gives one game.
  const seed = hashOf(Object.values(lootSeedsByRoom).sort().join());
  const killedEnemyIds = bossesAmong(save.killedEnemyIds, note);
  noteByLevel("collectedLootIds", save.collectedLootIds, "collected pickup", note);
  return {
    difficulty,
    random: { seed },
    labyrinth: { seed: seed.slice(0, 8) },
    lootSeedsByRoom,
    killedEnemyIds,
    completed: killedEnemyIds.includes(ZEUS_ID),
    questCounters: { questJumps, questEnemiesKilled, questGoldSpent, questShieldsCollected },
    completedQuestsByKind,
    npcs: npcsOf(save, note),
    killedNpcIds: save.killedNpcIds.map((id) => {
      const npc = npcIn(id);
      return npc ? NPCS[npc].id : id;
    }),
    tortoises: {
      foundTortoiseIds: save.foundTortoiseIds.map(tortoiseFor),
      tortoiseTotal,
      tortoisePlan: Object.fromEntries(Object.entries(save.tortoisePlan).filter(([, n]) => n)),
    },
    shopItemSlots: save.shopItemSlots && stockOf(save.shopItemSlots, note),
    droppedLoot: groundOf(save, level, note),
  };
}

function bossesAmong(killedIds: string[], note: Note): string[] {
  const bosses = new Set<string>();
  const common: string[] = [];
  for (const id of killedIds) {
    const { level, isBoss } = spawnOf(id);
    if (isBoss) bosses.add(`${level?.id}:boss`);
    else common.push(id);
  }
  noteByLevel("killedEnemyIds", common, "common kill", note);
  return [...bosses];
}

/** These ids are tiles of that game's maps, and stand for nothing on ours. */
function noteByLevel(field: string, ids: string[], noun: string, note: Note): void {
  const counts = new Map<string, number>();
  for (const id of new Set(ids)) {
    const place = spawnOf(id).level?.name ?? "unknown levels";
    counts.set(place, (counts.get(place) ?? 0) + 1);
  }
  for (const [place, count] of counts) {
    note(`${field}: ${counted(count, noun)} in ${place} did not carry over, as our maps differ`);
  }
}

function npcsOf({ npcs }: OriginalSave, note: Note) {
  return npcs.map(({ id, dialogueState, amountXToDo, questType, amountToDo, snapshot }) => {
    // Each NPC has a quest of its own, so the quest tells who is meant when the id does not.
    const npc = npcIn(id) ?? NPC_KINDS.find((each) => QUESTS[each].questType === questType);
    if (npc && !npcIn(id)) {
      note(`npcs: the ${questType} of an unknown NPC went to ${NPCS[npc].name}, who gives it here`);
    }
    return {
      id: npc ? NPCS[npc].id : id,
      dialogueState,
      amountXToDo: amountXToDo || undefined,
      questType,
      amountToDo: amountToDo || undefined,
      snapshot,
    };
  });
}

function tortoiseFor(savedId: string): string {
  const id = asId(savedId);
  const [, levelName = "", number] = /^rnd[_-](.{1,80})[_-](\d+)$/.exec(id) ?? [];
  const level = levelNamed(levelName);
  if (level) return plannedTortoiseId(level.id, Number(number));
  // Two are placed by hand, and only the first one's id is documented.
  return fixedTortoise(id) ?? (/^level\d_[a-z]$/.test(id) ? "level2_a" : id);
}

function stockOf(inStock: number[], note: Note): number[] {
  for (const slot of inStock) {
    if (!SHARED_SHOP_SLOTS.includes(slot)) {
      note(`shopItemSlots: that game sells nothing in slot ${slot}, which was left out`);
    }
  }
  return SHOP_LISTINGS.map((_, index) => index + 1).filter(
    (slot) => inStock.includes(slot) || !SHARED_SHOP_SLOTS.includes(slot),
  );
}

/** That game gives an item on the ground the slot 0. */
const withoutSlot = ({ slot: _, ...item }: { slot?: unknown }) => item;

/** That game records no level for them either, and puts them in the one that it loads. */
function groundOf({ droppedLoot }: OriginalSave, level: Level, note: Note) {
  const moved: string[] = [];
  const ground = droppedLoot.map(({ item, x, y }) => {
    const footing = footingAt(level, x, y);
    if (!footing && item) moved.push(quote(item.name ?? "unnamed"));
    const at = footing ?? level.spawn;
    return { level: level.id, x: tilesOf(at.x), y: tilesOf(at.y), item: item && withoutSlot(item) };
  });
  if (moved.length > 0) {
    const names = [...new Set(moved)].slice(0, 5).join(", ");
    const what = `${counted(moved.length, "item")} (${names})`;
    note(`droppedLoot: ${what} did not fit our map and moved to the start of ${level.name}`);
  }
  return ground;
}
