import { AttackKind } from "../protocol/state/stage.ts";
import { type Body, heightOf } from "./body.ts";
import { Button } from "./buttons.ts";
import { type Grid, Tile, tileAt } from "./grid.ts";
import { type Box, distanceBetween, PIXEL, type Point, TILE, tileOf } from "./units.ts";

// How a hero attacks. The page shows attacks ahead of the server, by these same rules.
const AIM_RANGE = 13 * TILE;
const FAN_RADIANS = 0.06;
const SWING_BEHIND = 6 * PIXEL;
const SWING_HEIGHT = 36 * PIXEL;

export interface Size {
  halfWidth: number;
  height: number;
}

/** A creature, placed by its feet. */
export interface Target extends Point {
  kind: Size;
}

export const boxAround = (x: number, y: number, radius: number): Box => ({
  left: x - radius,
  right: x + radius,
  top: y - radius,
  bottom: y + radius,
});

export const touches = (box: Box, x: number, feetY: number, { halfWidth, height }: Size) =>
  x + halfWidth >= box.left &&
  x - halfWidth <= box.right &&
  feetY >= box.top &&
  feetY - height <= box.bottom;

export const middleOf = ({ x, y, kind }: Target): Point => ({ x, y: y - kind.height / 2 });

export const muzzleOf = (body: Body): Point => ({
  x: body.x,
  y: body.y - ((heightOf(body) * 5) >> 3),
});

export function swingBox({ x, y, facing }: Body, reach: number): Box {
  const left = x - (facing < 0 ? reach : SWING_BEHIND);
  return { left, right: left + reach + SWING_BEHIND, top: y - SWING_HEIGHT, bottom: y + 4 * PIXEL };
}

/** Where a hero's shots look for a target. */
export const aimBox = (body: Body): Box => ({
  ...swingBox(body, AIM_RANGE),
  top: body.y - AIM_RANGE,
  bottom: body.y + AIM_RANGE,
});

/** The targets that no wall hides from a hero, nearest first. */
export function inSight<Each extends Target>(body: Body, grid: Grid, targets: readonly Each[]) {
  const chestY = body.y - heightOf(body) / 2;
  return targets
    .filter((target) => noWallBetween(grid, body.x, chestY, target.x, middleOf(target).y))
    .sort((a, b) => distanceBetween(body, a) - distanceBetween(body, b));
}

/**
 * The headings of a fan of shots, in radians. Of the targets in `aimBox`, they go to the nearest
 * that is within 45 degrees of straight ahead, so that a keyboard can hit a harpy.
 */
export function aimShots(body: Body, grid: Grid, targets: readonly Target[], count: number) {
  const from = muzzleOf(body);
  const ahead = targets.filter(({ x, y }) => Math.abs(y - body.y) <= (x - body.x) * body.facing);
  const [target] = inSight(body, grid, ahead);
  const to = target ? middleOf(target) : { x: from.x + body.facing, y: from.y };
  const heading = Math.atan2(to.y - from.y, to.x - from.x);
  return Array.from(
    { length: count },
    (_, index) => heading + (index - (count - 1) / 2) * FAN_RADIANS,
  );
}

/** The AttackKind that the buttons start, given the steps until each kind is ready. */
export function chooseAttack(
  buttons: number,
  basicSteps: number,
  specialSteps: number,
  areaSteps: number,
) {
  if (buttons & Button.special && specialSteps <= 0) return AttackKind.special;
  if (buttons & Button.area && areaSteps <= 0) return AttackKind.area;
  return buttons & Button.attack && basicSteps <= 0 ? AttackKind.basic : undefined;
}

export function noWallBetween(grid: Grid, x: number, y: number, toX: number, toY: number) {
  const samples = tileOf(Math.max(Math.abs(toX - x), Math.abs(toY - y))) + 1;
  for (let sample = 1; sample < samples; sample++) {
    const column = tileOf(x + ((toX - x) * sample) / samples);
    const row = tileOf(y + ((toY - y) * sample) / samples);
    if (tileAt(grid, column, row) & Tile.solid) return false;
  }
  return true;
}
