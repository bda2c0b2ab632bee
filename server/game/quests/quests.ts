import { z } from "zod";
import {
  DIALOGUE_STATES,
  type DialogueState,
  NPC_KINDS,
  type NpcKind,
} from "../../../shared/content/ids.ts";
import { LEVELS } from "../../../shared/content/levels/index.ts";
import { NPCS } from "../../../shared/content/npcs.ts";
import { QUESTS, type QuestKind } from "../../../shared/content/quests.ts";
import { canTake } from "../inventory/carrying.ts";
import { createItem } from "../inventory/item.ts";
import { lootLeftIn } from "../loot/loot.ts";
import { clampWithNote, knownIds, MAX_COUNT, savedId, savedIds, savedInt } from "../savedValues.ts";
import { type Character, tell, type World, worldProgressed } from "../state.ts";
import { accept, recordDeed, refuse, type System, worldSection } from "../system.ts";
import { inReach } from "../travel/terrain.ts";
import { learn } from "../tutorial/tutorial.ts";
import { claimRewards } from "./rewards.ts";

export interface QuestProgress {
  readonly npc: NpcKind;
  dialogueState: DialogueState;
  goal: number;
  /** The party's counter when the quest was accepted. */
  snapshot: number;
}

declare module "../state.ts" {
  interface World {
    /** In the order of NPC_KINDS. */
    quests: QuestProgress[];
    questCounters: Record<QuestKind, number>;
    completedQuestsByKind: Record<QuestKind, number>;
    killedNpcIds: Set<string>;
  }
}

const MAX_TIMES_DONE = 999;

const isUnderWay = (state: DialogueState) => state !== "LOGGING" && state !== "DONE";

export function progressOf({ npc, dialogueState, goal, snapshot }: QuestProgress, world: World) {
  if (dialogueState === "LOGGING") return 0;
  const done = world.questCounters[QUESTS[npc].kind] - snapshot;
  return dialogueState === "CHECKING" ? Math.min(goal, done) : goal;
}

export const questsCompleted = (world: World): number =>
  Object.values(world.completedQuestsByKind).reduce((sum, count) => sum + count);

/** Enemies, their gold and shields do not come back, so a quest for more than is left is met. */
function worldHasRunOut(kind: QuestKind, world: World): boolean {
  if (kind === "enemiesKilled" || kind === "goldSpent") {
    return LEVELS.every(({ enemies }) => enemies.every(({ id }) => world.killedEnemyIds.has(id)));
  }
  if (kind !== "shieldsCollected") return false;
  return !LEVELS.some((level) =>
    lootLeftIn(level, world).some(({ spec }) => spec.kind.endsWith("SHIELD")),
  );
}

function advance(quest: QuestProgress, character: Character, world: World) {
  const { kind, reward } = QUESTS[quest.npc];
  if (quest.dialogueState === "DONE") return "done";
  if (quest.dialogueState === "CHECKING") {
    if (progressOf(quest, world) < quest.goal && !worldHasRunOut(kind, world)) return "waiting";
  }
  worldProgressed(world);
  if (quest.dialogueState === "LOGGING") {
    quest.dialogueState = "CHECKING";
    quest.snapshot = world.questCounters[kind];
    return "offer";
  }
  if (!canTake(character, createItem(reward))) {
    quest.dialogueState = "ERROR";
    return "noRoom";
  }
  quest.dialogueState = "DONE";
  quest.snapshot = 0;
  world.completedQuestsByKind[kind] = Math.min(
    MAX_TIMES_DONE,
    world.completedQuestsByKind[kind] + 1,
  );
  for (const member of world.online) if (member.activity === "playing") claimRewards(member, world);
  recordDeed(character, "questsCompleted", 1, world);
  return "thanks";
}

const counter = savedInt(0, MAX_COUNT);
const timesDone = savedInt(0, MAX_TIMES_DONE);
const goal = z.int().positive().max(9999).optional();
const none = () => ({ jump: 0, enemiesKilled: 0, goldSpent: 0, shieldsCollected: 0 });

export const quests: System = {
  sections: [
    worldSection({
      key: "questCounters",
      phase: "pre-level",
      schema: z.object({
        questJumps: counter,
        questEnemiesKilled: counter,
        questGoldSpent: counter,
        questShieldsCollected: counter,
      }),
      fresh(world) {
        world.questCounters = none();
      },
      capture: ({ questCounters }) => ({
        questJumps: questCounters.jump,
        questEnemiesKilled: questCounters.enemiesKilled,
        questGoldSpent: questCounters.goldSpent,
        questShieldsCollected: questCounters.shieldsCollected,
      }),
      restore(world, saved) {
        world.questCounters = {
          jump: saved.questJumps,
          enemiesKilled: saved.questEnemiesKilled,
          goldSpent: saved.questGoldSpent,
          shieldsCollected: saved.questShieldsCollected,
        };
      },
    }),

    worldSection({
      key: "completedQuestsByKind",
      phase: "pre-level",
      schema: z.strictObject({
        jump: timesDone,
        enemiesKilled: timesDone,
        goldSpent: timesDone,
        shieldsCollected: timesDone,
      }),
      fresh(world) {
        world.completedQuestsByKind = none();
      },
      capture: (world) => ({ ...world.completedQuestsByKind }),
      restore(world, saved) {
        world.completedQuestsByKind = saved;
      },
    }),

    worldSection({
      key: "npcs",
      phase: "pre-level",
      after: ["questCounters"],
      schema: z.array(
        z.object({
          id: savedId,
          dialogueState: z.enum(DIALOGUE_STATES).default("LOGGING"),
          amountXToDo: goal,
          questType: savedId.nullish(),
          amountToDo: goal,
          snapshot: counter,
        }),
      ),
      fresh(world) {
        world.quests = NPC_KINDS.map((npc) => ({
          npc,
          dialogueState: "LOGGING",
          goal: QUESTS[npc].goal,
          snapshot: 0,
        }));
      },
      capture: (world) =>
        world.quests.map(({ npc, dialogueState, goal, snapshot }) => ({
          id: NPCS[npc].id,
          dialogueState,
          amountXToDo: goal,
          ...(isUnderWay(dialogueState) && { questType: QUESTS[npc].questType, amountToDo: goal }),
          snapshot,
        })),
      restore(world, saved, note) {
        for (const { id, dialogueState, amountXToDo, questType, amountToDo, snapshot } of saved) {
          const quest = world.quests.find(({ npc }) => NPCS[npc].id === id);
          if (!quest) {
            note(`npcs: ${JSON.stringify(id)} is not in this game and was skipped`);
          } else if (!isUnderWay(dialogueState)) {
            Object.assign(quest, { dialogueState, goal: amountXToDo ?? quest.goal });
          } else if (questType === QUESTS[quest.npc].questType && amountToDo) {
            const counted = world.questCounters[QUESTS[quest.npc].kind];
            quest.dialogueState = dialogueState;
            quest.goal = amountToDo;
            quest.snapshot = clampWithNote(snapshot, counted, `npcs: the snapshot of ${id}`, note);
          } else note(`npcs: ${id} was saved without its own quest, which starts again`);
        }
      },
    }),

    worldSection({
      key: "killedNpcIds",
      phase: "pre-level",
      schema: savedIds,
      fresh(world) {
        world.killedNpcIds = new Set();
      },
      capture: (world) => [...world.killedNpcIds],
      restore(world, saved, note) {
        const isMortal = (id: string) =>
          Object.values(NPCS).some((npc) => npc.id === id && !npc.immortal);
        world.killedNpcIds = knownIds(saved, isMortal, "killedNpcIds", note);
      },
    }),
  ],

  actions: {
    talk(character, { id }, world) {
      const creature = character.stage.creatures.find((each) => each.id === id && each.health > 0);
      const quest = world.quests.find(({ npc }) => npc === creature?.npc);
      if (!creature || !quest) return refuse("There is nobody there to talk to.");
      const { name, lines } = NPCS[quest.npc];
      if (!inReach(character.body, creature)) return refuse(`${name} is out of reach.`);
      learn(character, "talk", world);
      const line = lines[advance(quest, character, world)];
      const left = quest.goal - progressOf(quest, world);
      return accept(line.replace("{goal}", String(quest.goal)).replace("{left}", String(left)));
    },
  },

  onDeed(_character, deed, amount, world) {
    if (deed === "tortoisesFound" || deed === "questsCompleted") return;
    world.questCounters[deed] = Math.min(MAX_COUNT, world.questCounters[deed] + amount);
    for (const quest of world.quests) {
      if (quest.dialogueState !== "CHECKING" || QUESTS[quest.npc].kind !== deed) continue;
      world.revision++;
      if (progressOf(quest, world) < quest.goal) continue;
      quest.dialogueState = "CLEARING";
      world.outbox.progress = true;
      tell(
        world,
        null,
        "info",
        `${QUESTS[quest.npc].name} is ready to hand in to ${NPCS[quest.npc].name}.`,
      );
    }
  },

  onKill(_character, { id, npc }, world) {
    if (npc) world.killedNpcIds.add(id);
  },
};
