import { z } from "zod";
import {
  alterBody,
  type Body,
  createBody,
  fellOut,
  heroFits,
  MAX_STAMINA,
  Mode,
  placeBody,
  STAMINA_POINT,
  touchesHazard,
} from "../../../shared/movement/body.ts";
import type { Grid } from "../../../shared/movement/grid.ts";
import { stepBody } from "../../../shared/movement/stepBody.ts";
import { type Point, TILE, tileOf } from "../../../shared/movement/units.ts";
import { hurtByTerrain } from "../life/health.ts";
import { savedId, savedInt, savedTilesAsSubpixels, tilesOf } from "../savedValues.ts";
import { characterSection } from "../saving/sections.ts";
import type { Character, World } from "../state.ts";
import { recordDeed, type System } from "../system.ts";
import { firstLevel, levelOf, stageOf } from "./stages.ts";
import { floorUnder, isFooting, isInside } from "./terrain.ts";

export const safeGroundOf = ({ safeX, safeY }: Character): Point => ({ x: safeX, y: safeY });

export function buildBody(character: Character, world: World): void {
  const level = levelOf(character.savedLevelId, world) ?? firstLevel(world);
  character.stage = stageOf(level, world);
  character.body = createBody(level.spawn);
  character.safeX = level.spawn.x;
  character.safeY = level.spawn.y;
}

export function moveBody(character: Character, world: World): void {
  const { body, controls } = character;
  const { grid } = character.stage.level;
  stepBody(body, controls.held, grid);

  // A replay of late input can take a jump back. It is then not counted a second time.
  const newJumps = (body.jumps - character.countedJumps) & 0xff;
  if (newJumps > 0 && newJumps < 0x80) {
    character.countedJumps = body.jumps;
    recordDeed(character, "jump", newJumps, world);
  }

  if (fellOut(grid, body)) {
    placeBody(body, safeGroundOf(character));
    hurtByTerrain(character, world);
  } else if (touchesHazard(grid, body)) hurtByTerrain(character, world);
  else if (body.mode === Mode.ground) rememberFooting(character, grid);
}

function rememberFooting(character: Character, grid: Grid): void {
  const { x, y } = character.body;
  const column = tileOf(x);
  if (y === character.safeY && column === tileOf(character.safeX)) return;
  if (!isFooting(grid, column, tileOf(y - 1))) return;
  character.safeX = column * TILE + TILE / 2;
  character.safeY = y;
}

const speed = savedInt(1 - TILE, TILE - 1);
const briefSteps = savedInt(0, 120);
const flag = (missing: number) => savedInt(0, 1, missing);

/** In the movement step's own units. With it, a jump saved half-way lands where it would have. */
const savedMotion = z.object({
  vx: speed,
  vy: speed,
  facing: z.literal([-1, 1]).default(1),
  mode: z.literal(Object.values(Mode)).default(Mode.air),
  modeSteps: briefSteps,
  crouched: flag(1),
  coyoteSteps: briefSteps,
  jumpBufferSteps: briefSteps,
  airJumps: flag(1),
  airDashes: flag(1),
  staminaRestSteps: briefSteps,
  stunSteps: briefSteps,
});
const MOTION_FIELDS = savedMotion.keyof().options;

/** It runs at every commit, and `Object.fromEntries` takes several times as long. */
function motionOf(body: Body) {
  const motion: Record<string, number> = {};
  for (const field of MOTION_FIELDS) motion[field] = body[field];
  return motion;
}

const fitsAt = (grid: Grid, point: Point) => isInside(grid, point) && heroFits(grid, point);

/** The few steps between dropping off the bottom of a level and being brought back. */
const isFallingOut = (grid: Grid, { x, y }: Point, vy: number) =>
  vy > 0 && y > grid.height * TILE && isInside(grid, { x, y: y - 3 * TILE });

export const position = {
  sections: [
    characterSection({
      key: "level",
      progress: [(character) => character.stage.level.id],
      schema: savedId,
      capture: (character) => character.stage.level.id,
      restore(character, saved, world, note) {
        character.savedLevelId = saved;
        if (levelOf(saved, world)) return;
        note(`level ${JSON.stringify(saved)} is not in this game, so you are back in Level 1`);
      },
    }),

    characterSection({
      key: "stamina",
      progress: [],
      volatile: true,
      schema: z
        .number()
        .min(0)
        .max(MAX_STAMINA / STAMINA_POINT),
      capture: ({ body }) => body.stamina / STAMINA_POINT,
      restore({ body }, saved) {
        alterBody(body, { stamina: Math.round(saved * STAMINA_POINT) });
      },
    }),

    characterSection({
      key: "position",
      progress: [],
      volatile: true,
      schema: z.object({
        posX: savedTilesAsSubpixels,
        posY: savedTilesAsSubpixels,
        safeGround: z.tuple([savedTilesAsSubpixels, savedTilesAsSubpixels]).optional(),
        motion: savedMotion.prefault({}),
      }),
      capture: ({ body, safeX, safeY }) => ({
        posX: tilesOf(body.x),
        posY: tilesOf(body.y),
        safeGround: [tilesOf(safeX), tilesOf(safeY)] as [number, number],
        motion: motionOf(body),
      }),
      restore(character, { posX: x, posY: y, safeGround, motion }, _world, note) {
        const { id, grid } = character.stage.level;
        if (id !== character.savedLevelId) return;
        if (!fitsAt(grid, { x, y }) && !isFallingOut(grid, { x, y }, motion.vy)) {
          note(`position ${tilesOf(x)}, ${tilesOf(y)} is not open ground, so you are at the start`);
          return;
        }
        // Only their countdown ends a dash or a slide.
        const endless = motion.mode >= Mode.dash && motion.modeSteps === 0;
        alterBody(character.body, { x, y, ...motion, mode: endless ? Mode.air : motion.mode });
        const [safeX, safeY] = safeGround ?? [x, y];
        const safe = { x: safeX, y: safeY };
        const floor = isInside(grid, safe) && floorUnder(grid, safe);
        if (floor) Object.assign(character, { safeX: floor.x, safeY: floor.y });
      },
    }),
  ],
} satisfies System;
