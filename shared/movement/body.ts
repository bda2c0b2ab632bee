import { type Grid, type Mover, Tile, tilesIn } from "./grid.ts";
import { type Box, PIXEL, type Point, TILE } from "./units.ts";

export const HERO_HALF_WIDTH = 5 * PIXEL;
export const HERO_HEIGHT = 22 * PIXEL;
const HERO_CROUCHED_HEIGHT = 12 * PIXEL;
/** Stamina is kept in hundredths of a point. */
export const STAMINA_POINT = 100;
export const MAX_STAMINA = 100 * STAMINA_POINT;

export const Mode = { ground: 0, air: 1, ladder: 2, dash: 3, slide: 4 } as const;

/**
 * Everything that the movement step reads or writes. Every field is a whole number, and never -0:
 * one such value would have the engine box that field in every body.
 */
export interface Body extends Mover {
  /** 1 is right and -1 is left. */
  facing: number;
  mode: number;
  /** Left of a dash or slide. */
  modeSteps: number;
  crouched: number;
  coyoteSteps: number;
  jumpBufferSteps: number;
  airJumps: number;
  airDashes: number;
  stamina: number;
  staminaRestSteps: number;
  stunSteps: number;
  /** Set while a boss lives and the body is in its arena, which it then cannot leave. */
  penned: number;
  /** The buttons of the step before, to tell a press from a hold. */
  held: number;
  /** Jumps made, modulo 256. A counter survives a replay of late input; an event would not. */
  jumps: number;
  speedPercent: number;
  refillPercent: number;
  /** Changes, modulo 256, whenever anything but the step moves the body. Prediction restarts there. */
  revision: number;
}

export function createBody({ x, y }: Point): Body {
  return {
    x: x | 0,
    y: y | 0,
    vx: 0,
    vy: 0,
    facing: 1,
    mode: Mode.air,
    modeSteps: 0,
    crouched: 0,
    coyoteSteps: 0,
    jumpBufferSteps: 0,
    airJumps: 1,
    airDashes: 1,
    stamina: MAX_STAMINA,
    staminaRestSteps: 0,
    stunSteps: 0,
    penned: 0,
    held: 0,
    jumps: 0,
    speedPercent: 100,
    refillPercent: 100,
    revision: 0,
  };
}

export const heightOf = (body: Body): number =>
  body.crouched ? HERO_CROUCHED_HEIGHT : HERO_HEIGHT;

export const isBodyIn = (box: Box, body: Body): boolean =>
  body.x + HERO_HALF_WIDTH >= box.left &&
  body.x - HERO_HALF_WIDTH <= box.right &&
  body.y > box.top &&
  body.y - heightOf(body) < box.bottom;

/** The only way for the rules to change a body: a push, a stun, a new place, speed or stamina. */
export function alterBody(body: Body, changes: Partial<Body>): void {
  for (const field of BODY_FIELDS) body[field] = (changes[field] ?? body[field]) | 0;
  body.revision = (body.revision + 1) & 0xff;
}

export function placeBody(body: Body, { x, y }: Point): void {
  alterBody(body, { x, y, vx: 0, vy: 0, mode: Mode.air, modeSteps: 0, crouched: 1, penned: 0 });
}

export function knockBack(body: Body, vx: number, vy: number, stunSteps: number): void {
  alterBody(body, { vx, vy, stunSteps, mode: Mode.air, modeSteps: 0 });
}

/** Whether a hero, crouching if need be, has room at a point. */
export function heroFits(grid: Grid, { x, y }: Point): boolean {
  const walls = tilesIn(grid, x, y, HERO_HALF_WIDTH, HERO_CROUCHED_HEIGHT) & Tile.solid;
  return !walls && y <= grid.height * TILE;
}

/** Only the lower middle of a hazard tile hurts, so a near miss is a miss. */
export function touchesHazard(grid: Grid, body: Body): boolean {
  return (tilesIn(grid, body.x, body.y - 6 * PIXEL, 2 * PIXEL, PIXEL) & Tile.hazard) !== 0;
}

export const fellOut = (grid: Grid, body: Body): boolean => body.y > (grid.height + 2) * TILE;

export const BODY_FIELDS = Object.keys(createBody({ x: 0, y: 0 })) as (keyof Body)[];
