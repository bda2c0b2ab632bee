import { z } from "zod";
import { DIFFICULTY_RULES, scaled } from "../../../shared/content/difficulty.ts";
import type { ItemSpec } from "../../../shared/content/items.ts";
import { LEVELS } from "../../../shared/content/levels/index.ts";
import type { Level, Spot } from "../../../shared/content/levels/level.ts";
import {
  bossDropsOf,
  LEVELS_WITH_A_SHIELD,
  LOOT_PER_LEVEL,
  lootTableOf,
  POTION_DROP_CHANCE,
} from "../../../shared/content/loot.ts";
import { NPCS } from "../../../shared/content/npcs.ts";
import { type Point, TILE } from "../../../shared/movement/units.ts";
import { randomFrom } from "../../../shared/random.ts";
import type { Creature } from "../creatures/creature.ts";
import { dropAround, groundIsFull } from "../ground/ground.ts";
import { placePickup } from "../ground/pickups.ts";
import { earn } from "../inventory/gold.ts";
import { createItem } from "../inventory/item.ts";
import { canBeTargeted } from "../life/health.ts";
import { hasPerk } from "../perks/perks.ts";
import { knownIds } from "../savedValues.ts";
import { idSetSection, worldSection } from "../saving/sections.ts";
import type { Character, World } from "../state.ts";
import type { System } from "../system.ts";
import { safeGroundOf } from "../travel/position.ts";
import { spotChecker } from "../travel/stages.ts";
import { floorUnder } from "../travel/terrain.ts";

const SNATCHED_GOLD_CHANCE = 0.4;
/** How far above or below its killer a drop may lie: a jump. */
const DROP_REACH = 3 * TILE;

/** A Labyrinth room's loot follows from the Labyrinth's seed, so a shared seed shares it too. */
function lootSeedOf(level: Level, world: World): string {
  if (level.region === "labyrinth") return world.labyrinthPlan.seed;
  return world.lootSeeds.get(level.id) ?? String(randomFrom(world.seed, "loot", level.id).int64());
}

/** What is still to be found in a level, whether or not it has been visited. */
export function lootLeftIn(level: Level, world: World): { spot: Spot; spec: ItemSpec }[] {
  const random = randomFrom(lootSeedOf(level, world), level.id);
  const spots = random.shuffled(level.lootSpots).slice(0, LOOT_PER_LEVEL);
  const shieldSpot = LEVELS_WITH_A_SHIELD.includes(level.id) ? spots[0] : undefined;
  return spots
    .map((spot) => {
      const spec: ItemSpec =
        spot === shieldSpot ? { kind: "SHIELD" } : random.weighted(lootTableOf(level.rank));
      return { spot, spec };
    })
    .filter(({ spot }) => !world.collectedLootIds.has(spot.id));
}

function dropsOf({ kind, boss, npc }: Creature, killer: Character, world: World) {
  if (npc) return NPCS[npc].drops;
  const { random } = world;
  const { rank } = killer.stage.level;
  const gold = scaled(kind.gold, DIFFICULTY_RULES[world.difficulty].gold);
  const drops: ItemSpec[] = [{ kind: "GOLD", quantity: gold }];
  if (boss) drops.push(...bossDropsOf(kind.id, rank));
  else if (random.chance(POTION_DROP_CHANCE)) drops.push({ kind: "HEALTH_POTION" });
  if (hasPerk(killer, "snatcher")) {
    const isGold = random.chance(SNATCHED_GOLD_CHANCE);
    drops.push(
      isGold ? { kind: "GOLD", quantity: random.int(2, 6) } : random.weighted(lootTableOf(rank)),
    );
  }
  return drops;
}

/** Each gets drops of their own. A boss's wait for friends in other levels too. */
function sharersOf({ boss, npc }: Creature, killer: Character, world: World) {
  if (npc) return [killer];
  if (boss) return world.online;
  return killer.stage.heroes.filter((hero) => hero === killer || canBeTargeted(hero));
}

function landingOf(creature: Creature, killer: Character): Point {
  const floor = floorUnder(killer.stage.level.grid, creature);
  return floor && Math.abs(floor.y - killer.safeY) <= DROP_REACH ? floor : safeGroundOf(killer);
}

const isInt64 = (text: string) =>
  /^-?\d{1,19}$/.test(text) && String(BigInt.asIntN(64, BigInt(text))) === text;

export const loot = {
  sections: [
    worldSection({
      key: "lootSeedsByRoom",
      progress: [(world) => world.lootSeeds],
      schema: z.record(z.string(), z.union([z.string().refine(isInt64), z.int()])),
      capture: (world) => Object.fromEntries(world.lootSeeds),
      restore(world, saved, note) {
        const isLevel = (id: string) => LEVELS.some((level) => level.id === id);
        const levels = knownIds(Object.keys(saved), isLevel, "lootSeedsByRoom", note);
        world.lootSeeds = new Map(Array.from(levels, (id) => [id, String(saved[id])]));
      },
    }),

    idSetSection("collectedLootIds", (world) => spotChecker("lootSpots", world)),
  ],

  openStage(stage, world) {
    const { level } = stage;
    if (level.region !== "labyrinth" && !world.lootSeeds.has(level.id)) {
      world.lootSeeds = new Map(world.lootSeeds).set(level.id, lootSeedOf(level, world));
    }
    world.outbox.remarks.push(`Loot seed for ${level.id}: ${lootSeedOf(level, world)}`);
    for (const { spot, spec } of lootLeftIn(level, world)) {
      placePickup(stage, spot, createItem(spec), (finder) => {
        world.collectedLootIds = new Set(world.collectedLootIds).add(spot.id);
        // Each friend in the level finds one of their own there, so nobody has to be first.
        const at = floorUnder(level.grid, spot) ?? safeGroundOf(finder);
        for (const { id } of stage.heroes) {
          if (id !== finder.id) dropAround(stage, at, [createItem(spec)], world, id);
        }
      });
    }
  },

  onKill(killer, creature, world) {
    const { stage } = killer;
    const at = landingOf(creature, killer);
    for (const hero of sharersOf(creature, killer, world)) {
      const drops = dropsOf(creature, hero, world).map((spec) => createItem(spec));
      // Gold is most of what falls, so a full ground is spared that, as is a friend's share.
      const paysAtOnce = !creature.boss && (hero !== killer || groundIsFull(world));
      const paid = paysAtOnce ? drops.filter(({ kind }) => kind === "GOLD") : [];
      for (const { quantity } of paid) earn(hero, quantity);
      const falling = drops.filter((item) => !paid.includes(item));
      dropAround(stage, at, falling, world, creature.npc ? undefined : hero.id);
    }
  },
} satisfies System;
