import { z } from "zod";
import { LEVELS } from "../../../shared/content/levels/index.ts";
import type { Level } from "../../../shared/content/levels/level.ts";
import {
  FIXED_TORTOISES,
  plannedTortoiseId,
  TORTOISE_TOTAL,
  tortoiseWeightOf,
  ZEUS_TORTOISE,
} from "../../../shared/content/tortoises.ts";
import { ZEUS_ID } from "../../../shared/content/winTiers.ts";
import type { Point } from "../../../shared/movement/units.ts";
import { randomFrom } from "../../../shared/random.ts";
import { placePickup } from "../ground/pickups.ts";
import { addScore, SCORE_FOR } from "../life/score.ts";
import { clampWithNote, knownIds, savedIds, savedInt } from "../savedValues.ts";
import { worldSection } from "../saving/sections.ts";
import type { Character, Stage, World } from "../state.ts";
import { recordDeed, type System, tell } from "../system.ts";

/** How many of the tortoises that are not fixed each level holds. */
type Plan = Map<string, number>;

const CARRIED_CHANCE = 0.5;

const totalOf = (plan: ReadonlyMap<string, number>) =>
  [...plan.values()].reduce((sum, count) => sum + count, FIXED_TORTOISES.length);

/** Adds tortoises to a plan until it has the total, which is drawn too if it is 0. */
function completePlan(plan: Plan, wantedTotal: number, world: World): Plan {
  const random = randomFrom(world.seed, "tortoises");
  const total = wantedTotal || random.int(TORTOISE_TOTAL.min, TORTOISE_TOTAL.max);
  while (totalOf(plan) < total) {
    const { id } = random.weighted(
      LEVELS.map(({ id, tortoiseSpots }) => ({
        id,
        weight: (tortoiseSpots.length - (plan.get(id) ?? 0)) * tortoiseWeightOf(id),
      })),
    );
    plan.set(id, (plan.get(id) ?? 0) + 1);
  }
  return plan;
}

function planOf(world: World) {
  world.tortoisePlan ??= completePlan(new Map(), 0, world);
  return world.tortoisePlan;
}

export const tortoiseTotalOf = (world: World): number => totalOf(planOf(world));

const plannedIn = ({ id }: Level, world: World) =>
  Array.from({ length: planOf(world).get(id) ?? 0 }, (_, index) =>
    plannedTortoiseId(id, index + 1),
  );

/** Everyone in the level shares a find. */
function find(id: string, { stage }: Character, world: World): void {
  world.foundTortoiseIds = new Set(world.foundTortoiseIds).add(id);
  for (const hero of stage.heroes) {
    recordDeed(hero, "tortoisesFound", 1, world);
    addScore(hero, SCORE_FOR.tortoise);
  }
  tell(
    world,
    null,
    "reward",
    `Tortoise ${world.foundTortoiseIds.size} of ${tortoiseTotalOf(world)} found!`,
  );
}

function place(id: string, at: Point, stage: Stage, world: World): void {
  if (!world.foundTortoiseIds.has(id))
    placePickup(stage, at, undefined, (by) => find(id, by, world));
}

function placePlanned(stage: Stage, world: World): void {
  const { level } = stage;
  const random = randomFrom(world.seed, "tortoises", level.id);
  const spots = random.shuffled(level.tortoiseSpots);
  // Drawn from the living and the dead alike, so that no kill moves a tortoise to another carrier.
  const spawns = random.shuffled(level.enemies);
  for (const [index, id] of plannedIn(level, world).entries()) {
    const carrierId = random.chance(CARRIED_CHANCE) && spawns[index]?.id;
    const carrier = stage.creatures.find(
      (each) => each.id === carrierId && each.kind.carriesTortoises,
    );
    if (!carrier) place(id, spots[index] as Point, stage, world);
    else if (!world.foundTortoiseIds.has(id)) carrier.tortoiseId = id;
  }
}

export const tortoises = {
  sections: [
    worldSection({
      key: "tortoises",
      progress: [(world) => world.foundTortoiseIds],
      schema: z.object({
        foundTortoiseIds: savedIds.default([]),
        tortoiseTotal: savedInt(0, TORTOISE_TOTAL.max),
        tortoisePlan: z.record(z.string(), z.int().positive()).default({}),
      }),
      capture: (world) => ({
        foundTortoiseIds: [...world.foundTortoiseIds],
        tortoiseTotal: tortoiseTotalOf(world),
        tortoisePlan: Object.fromEntries(planOf(world)),
      }),
      restore(world, { foundTortoiseIds, tortoiseTotal, tortoisePlan }, note) {
        const plan: Plan = new Map();
        for (const [id, wanted] of Object.entries(tortoisePlan)) {
          const spots = LEVELS.find((level) => level.id === id)?.tortoiseSpots.length ?? 0;
          const room = Math.min(spots, TORTOISE_TOTAL.max - totalOf(plan));
          const count = clampWithNote(wanted, room, `tortoisePlan for ${JSON.stringify(id)}`, note);
          if (count > 0) plan.set(id, count);
        }
        world.tortoisePlan = completePlan(plan, tortoiseTotal, world);
        const all = [...FIXED_TORTOISES, ...LEVELS.flatMap((level) => plannedIn(level, world))];
        world.foundTortoiseIds = knownIds(
          foundTortoiseIds,
          (id) => all.includes(id),
          "foundTortoiseIds",
          note,
        );
      },
    }),
  ],

  openStage(stage, world) {
    const { level } = stage;
    for (const spot of level.tortoises) place(spot.id, spot, stage, world);
    placePlanned(stage, world);
    const zeus = level.enemies.find(({ id }) => id === ZEUS_ID);
    if (zeus && world.killedEnemyIds.has(ZEUS_ID)) place(ZEUS_TORTOISE, zeus, stage, world);
  },

  onKill(character, { id, home, tortoiseId }, world) {
    if (tortoiseId) find(tortoiseId, character, world);
    if (id === ZEUS_ID) place(ZEUS_TORTOISE, home, character.stage, world);
  },
} satisfies System;
