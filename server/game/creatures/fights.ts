import { z } from "zod";
import { TIME_FREEZE } from "../../../shared/content/perks.ts";
import { isInArena } from "../../../shared/movement/arena.ts";
import { Tile, tilesIn } from "../../../shared/movement/grid.ts";
import { TILE } from "../../../shared/movement/units.ts";
import type { Note } from "../../durable/sections/index.ts";
import { captureShot, restoreShot, savedShot } from "../combat/shots.ts";
import {
  clampWithNote,
  savedId,
  savedInt,
  savedSecondsAsSteps,
  savedTilesAsSubpixels,
  secondsOf,
  tilesOf,
} from "../savedValues.ts";
import { worldSection } from "../saving/sections.ts";
import type { Stage } from "../state.ts";
import type { System } from "../system.ts";
import { levelOf, stageOf } from "../travel/stages.ts";
import { isInside } from "../travel/terrain.ts";
import { type Creature, Doing } from "./creature.ts";

const steps = savedInt(0, 999);
const speed = savedInt(1 - TILE, TILE - 1);
const place = savedInt(0, 0xffff);

const savedCreature = z.object({
  id: savedId,
  health: z.int().positive(),
  x: savedTilesAsSubpixels,
  y: savedTilesAsSubpixels,
  phase: savedInt(0, 9),
  /** Only while it is awake, in the rules' own units. The cooldowns of its moves come last. */
  mind: z
    .tuple(
      [
        savedInt(0, Doing.reel),
        steps,
        savedInt(0, 99),
        z.literal([-1, 1]),
        speed,
        speed,
        place,
        place,
      ],
      steps,
    )
    .optional(),
});

const isUndisturbed = ({ awake, health, maxHealth, x, y, home }: Creature) =>
  !awake && health === maxHealth && x === home.x && y === home.y;

function captureCreature(creature: Creature): z.input<typeof savedCreature> {
  const { id, health, phase, doing, doingSteps, move, facing, vx, vy, aimX, aimY } = creature;
  const [x, y] = [tilesOf(creature.x), tilesOf(creature.y)];
  if (!creature.awake) return { id, health, x, y, phase };
  const side = facing as -1 | 1;
  return {
    id,
    health,
    x,
    y,
    phase,
    mind: [doing, doingSteps, move, side, vx | 0, vy | 0, aimX, aimY, ...creature.cooldownSteps],
  };
}

function restoreCreature(stage: Stage, saved: z.output<typeof savedCreature>, note: Note): void {
  const { id, x, y, mind } = saved;
  const creature = stage.creatures.find((each) => each.id === id);
  if (!creature) {
    note(`fights: ${JSON.stringify(id)} is not alive in ${stage.level.name} and was skipped`);
    return;
  }
  const { kind } = creature;
  const { grid } = stage.level;
  creature.health = clampWithNote(
    saved.health,
    creature.maxHealth,
    `fights: the health of ${id}`,
    note,
  );
  creature.phase = clampWithNote(
    saved.phase,
    kind.phasesAtPercent.length,
    `fights: the phase of ${id}`,
    note,
  );
  const onItsLedge = kind.gait === "fly" || y === creature.home.y;
  const isInBounds = !creature.boss || isInArena(grid, saved);
  if (
    onItsLedge &&
    isInBounds &&
    isInside(grid, saved) &&
    !(tilesIn(grid, x, y, 1, 1) & Tile.solid)
  ) {
    creature.x = x;
    creature.y = y;
  } else note(`fights: ${id} could not be where it was saved, and is back at its post`);
  if (!mind) return;

  const [doing, doingSteps, move, facing, vx, vy, aimX, aimY, ...cooldownSteps] = mind;
  creature.awake = true;
  const needsMove = doing === Doing.windup || doing === Doing.attack;
  if (needsMove && !kind.moves[move]) return;
  Object.assign(creature, { doing, doingSteps, move, facing, vx, vy, aimX, aimY });
  Object.assign(creature.cooldownSteps, cooldownSteps.slice(0, kind.moves.length));
}

const captureFight = (stage: Stage) => ({
  level: stage.level.id,
  frozenSeconds: secondsOf(stage.frozenSteps),
  creatures: stage.creatures
    .filter((each) => each.health > 0 && !isUndisturbed(each))
    .map(captureCreature),
  shots: stage.shots.map(captureShot),
});

/** What is going on in each built level, so that a fight resumes where it stood. */
export const fights = {
  sections: [
    worldSection({
      key: "fights",
      progress: [],
      volatile: true,
      schema: z.array(
        z.object({
          level: savedId,
          frozenSeconds: savedSecondsAsSteps(TIME_FREEZE.steps),
          creatures: z.array(savedCreature).default([]),
          shots: z.array(savedShot).max(500).default([]),
        }),
      ),
      capture: (world) =>
        Array.from(world.stages.values(), captureFight)
          .filter(
            ({ frozenSeconds, creatures, shots }) =>
              frozenSeconds + creatures.length + shots.length > 0,
          )
          .sort((a, b) => (a.level < b.level ? -1 : 1)),
      restore(world, saved, note) {
        for (const fight of saved) {
          const level = levelOf(fight.level, world);
          if (!level) {
            note(`fights: ${JSON.stringify(fight.level)} is not in this game and was skipped`);
            continue;
          }
          const stage = stageOf(level, world);
          stage.frozenSteps = fight.frozenSeconds;
          for (const creature of fight.creatures) restoreCreature(stage, creature, note);
          for (const shot of fight.shots) restoreShot(stage, shot);
          stage.awake = stage.creatures.filter(({ awake }) => awake);
        }
      },
    }),
  ],
} satisfies System;
