import { keepInArena } from "./arena.ts";
import {
  type Body,
  HERO_HALF_WIDTH,
  HERO_HEIGHT,
  heightOf,
  MAX_STAMINA,
  Mode,
  STAMINA_POINT,
  touchesHazard,
} from "./body.ts";
import { Button } from "./buttons.ts";
import { slipPastCeiling, stepOntoLedge } from "./corners.ts";
import { type Grid, moveAcross, moveUpOrDown, Tile, tileAt, tilesIn } from "./grid.ts";
import { PIXEL, TILE, tileOf } from "./units.ts";

// Speeds are subpixels a step. A held jump rises 3.5 tiles, and the air jump 2.6 more.
const GRAVITY = 5;
/** While jump is held, the top of a jump lasts longer, which gives time to aim the landing. */
const APEX_GRAVITY = 3;
const APEX_SPEED = 14;
const MAX_FALL_SPEED = 100;
export const RUN_SPEED = 36;
const MAX_RUN_SPEED = 96;
const CRAWL_SPEED = 14;
export const GROUND_ACCELERATION = 6;
export const AIR_ACCELERATION = 4;
const JUMP_SPEED = 97;
const AIR_JUMP_SPEED = 84;
const JUMP_CUT_GRAVITY = 8;
const HAZARD_BOUNCE_SPEED = 100;
const CLIMB_SPEED = 26;
const DASH_SPEED = 88;
const DASH_STEPS = 10;
const SLIDE_SPEED = 64;
const SLIDE_STEPS = 24;
const COYOTE_STEPS = 6;
const JUMP_BUFFER_STEPS = 7;
export const STAMINA_COST = {
  airJump: 10 * STAMINA_POINT,
  slide: 15 * STAMINA_POINT,
  dash: 20 * STAMINA_POINT,
} as const;
const STAMINA_REST_STEPS = 36;
const STAMINA_REFILL = 50;

/** The one physics step. The server, the prediction and the bots all call it, 60 times a second. */
export function stepBody(body: Body, input: number, grid: Grid): void {
  const buttons = body.stunSteps > 0 ? 0 : input;
  const pressed = buttons & ~body.held;
  const direction = (buttons & Button.right ? 1 : 0) - (buttons & Button.left ? 1 : 0);
  body.held = input;
  if (direction !== 0 && body.mode !== Mode.dash && body.mode !== Mode.slide) {
    body.facing = direction;
  }

  countDown(body);
  if (pressed & Button.jump) body.jumpBufferSteps = JUMP_BUFFER_STEPS;
  if (body.vy >= 0 && touchesHazard(grid, body)) launch(body, HAZARD_BOUNCE_SPEED, true);
  if (buttons & (Button.up | Button.down)) grabLadder(body, buttons, grid);
  if (pressed & Button.dash) startDash(body);
  if (pressed & Button.slide) startSlide(body);
  if (body.jumpBufferSteps > 0) jump(body, buttons, grid);
  settleCrouch(body, buttons, grid);

  if (body.mode === Mode.ladder) climb(body, buttons, direction, grid);
  else travel(body, buttons, direction, grid);
  if (body.penned && grid.arena) keepInArena(body, grid.arena);
}

function countDown(body: Body): void {
  if (body.stunSteps > 0) body.stunSteps--;
  if (body.coyoteSteps > 0) body.coyoteSteps--;
  if (body.jumpBufferSteps > 0) body.jumpBufferSteps--;
  if (body.modeSteps > 0 && --body.modeSteps === 0) {
    body.mode = Mode.air;
    body.vx = (body.facing * Math.min(Math.abs(body.vx), RUN_SPEED)) | 0;
  }
  if (body.staminaRestSteps > 0) body.staminaRestSteps--;
  else if (body.stamina < MAX_STAMINA) {
    const refill = ((STAMINA_REFILL * body.refillPercent) / 100) | 0;
    body.stamina = Math.min(MAX_STAMINA, body.stamina + refill);
  }
}

function spend(body: Body, cost: number): boolean {
  if (body.stamina < cost) return false;
  body.stamina -= cost;
  body.staminaRestSteps = STAMINA_REST_STEPS;
  return true;
}

function regainFooting(body: Body): void {
  body.airJumps = 1;
  body.airDashes = 1;
}

function launch(body: Body, speed: number, restoresAirMoves: boolean): void {
  if (restoresAirMoves) regainFooting(body);
  body.vy = 0 - speed;
  body.mode = Mode.air;
  body.modeSteps = 0;
  body.coyoteSteps = 0;
  body.jumpBufferSteps = 0;
}

function jump(body: Body, buttons: number, grid: Grid): void {
  if (buttons & Button.down && body.mode === Mode.ground && !floorIsSolid(body, grid)) {
    body.y += PIXEL;
    launch(body, 0, false);
    return;
  }
  if (body.coyoteSteps > 0) launch(body, JUMP_SPEED, true);
  else if (body.airJumps > 0 && !aboutToLand(body, grid) && spend(body, STAMINA_COST.airJump)) {
    body.airJumps--;
    launch(body, AIR_JUMP_SPEED, false);
  } else return;
  body.jumps = (body.jumps + 1) & 0xff;
}

const floorIsSolid = (body: Body, grid: Grid) =>
  (tilesIn(grid, body.x, body.y + 1, HERO_HALF_WIDTH, 1) & Tile.solid) !== 0;

/** A press just above the floor is meant as the next jump, not as the air jump. */
function aboutToLand(body: Body, grid: Grid): boolean {
  const row = tileOf(body.y - 1) + 1;
  const near = body.vy > 0 && row * TILE - body.y <= body.vy * 2;
  return near && (tileAt(grid, tileOf(body.x), row) & (Tile.solid | Tile.platform)) !== 0;
}

function startDash(body: Body): void {
  if (body.mode === Mode.dash || body.airDashes === 0 || !spend(body, STAMINA_COST.dash)) return;
  body.airDashes--;
  body.mode = Mode.dash;
  body.modeSteps = DASH_STEPS;
  body.vx = body.facing * DASH_SPEED;
  body.vy = 0;
}

function startSlide(body: Body): void {
  if (body.mode !== Mode.ground || !spend(body, STAMINA_COST.slide)) return;
  body.mode = Mode.slide;
  body.modeSteps = SLIDE_STEPS;
  body.vx = body.facing * SLIDE_SPEED;
}

function settleCrouch(body: Body, buttons: number, grid: Grid): void {
  if (body.mode === Mode.slide || (body.mode === Mode.ground && buttons & Button.down)) {
    body.crouched = 1;
  } else if (body.crouched) {
    body.crouched = tilesIn(grid, body.x, body.y, HERO_HALF_WIDTH, HERO_HEIGHT) & Tile.solid;
  }
}

function grabLadder(body: Body, buttons: number, grid: Grid): void {
  // A rising jump passes the ladder by, or a jump with Up held could never leave it.
  if (body.mode !== Mode.ground && (body.mode !== Mode.air || body.vy < -CLIMB_SPEED)) return;
  const row = tileOf(buttons & Button.up ? body.y - 1 : body.y);
  if (!(tileAt(grid, tileOf(body.x), row) & Tile.ladder)) return;
  body.mode = Mode.ladder;
  body.x = tileOf(body.x) * TILE + TILE / 2;
  body.vx = 0;
}

function climb(body: Body, buttons: number, direction: number, grid: Grid): void {
  const vertical = (buttons & Button.down ? 1 : 0) - (buttons & Button.up ? 1 : 0);
  regainFooting(body);
  body.coyoteSteps = COYOTE_STEPS;
  body.vy = vertical * CLIMB_SPEED;
  const landed = moveUpOrDown(grid, body, HERO_HALF_WIDTH, heightOf(body), Tile.solid);
  const onLadder = tileAt(grid, tileOf(body.x), tileOf(body.y - 1)) & Tile.ladder;
  if (!onLadder && vertical < 0) {
    body.y = (tileOf(body.y - 1) + 1) * TILE;
    body.vy = 0;
    body.mode = Mode.ground;
  } else if (landed) body.mode = Mode.ground;
  else if (!onLadder || (direction !== 0 && vertical === 0)) body.mode = Mode.air;
}

function travel(body: Body, buttons: number, direction: number, grid: Grid): void {
  const steers = body.mode === Mode.ground || body.mode === Mode.air;
  if (steers) steer(body, direction);
  const height = heightOf(body);
  if (body.mode !== Mode.ground) stepOntoLedge(grid, body, height);
  moveAcross(grid, body, HERO_HALF_WIDTH, height);
  if (body.mode === Mode.dash) return;

  body.vy = Math.min(MAX_FALL_SPEED, body.vy + gravityOn(body, buttons));
  if (body.vy < 0) slipPastCeiling(grid, body, height);
  const landed = moveUpOrDown(grid, body, HERO_HALF_WIDTH, height, Tile.solid | Tile.platform);
  if (landed) {
    regainFooting(body);
    body.coyoteSteps = COYOTE_STEPS;
  }
  if (steers) body.mode = landed ? Mode.ground : Mode.air;
}

function gravityOn(body: Body, buttons: number): number {
  if (body.stunSteps > 0 || body.mode !== Mode.air) return GRAVITY;
  if (buttons & Button.jump) return Math.abs(body.vy) <= APEX_SPEED ? APEX_GRAVITY : GRAVITY;
  return body.vy < 0 ? GRAVITY + JUMP_CUT_GRAVITY : GRAVITY;
}

function steer(body: Body, direction: number): void {
  const grounded = body.mode === Mode.ground;
  // A knock-back keeps its speed until the feet touch.
  if (body.stunSteps > 0 && !grounded) return;
  const runSpeed = Math.min(MAX_RUN_SPEED, ((RUN_SPEED * body.speedPercent) / 100) | 0);
  const wanted = direction * (body.crouched ? CRAWL_SPEED : runSpeed);
  const limit = grounded ? GROUND_ACCELERATION : AIR_ACCELERATION;
  body.vx += Math.max(-limit, Math.min(limit, wanted - body.vx));
}
