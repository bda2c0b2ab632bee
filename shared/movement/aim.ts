import { type Body, heightOf } from "./body.ts";
import { type Grid, Tile, tileAt } from "./grid.ts";
import { type Point, TILE, tileOf } from "./units.ts";

// A hero's shots aim themselves. The client draws them ahead of the server by the same rules.
export const AIM_RANGE = 13 * TILE;
const FAN_RADIANS = 0.06;

export const muzzleOf = (body: Body): Point => ({
  x: body.x,
  y: body.y - ((heightOf(body) * 5) >> 3),
});

/** Within 45 degrees of straight ahead, so that a keyboard can hit a harpy. */
export const isAhead = (body: Body, feet: Point): boolean =>
  Math.abs(feet.y - body.y) <= (feet.x - body.x) * body.facing;

/** How far one of `count` shots is turned from the line to the target. */
export const fanRadians = (index: number, count: number): number =>
  (index - (count - 1) / 2) * FAN_RADIANS;

export function noWallBetween(grid: Grid, x: number, y: number, toX: number, toY: number) {
  const samples = tileOf(Math.max(Math.abs(toX - x), Math.abs(toY - y))) + 1;
  for (let sample = 1; sample < samples; sample++) {
    const column = tileOf(x + ((toX - x) * sample) / samples);
    const row = tileOf(y + ((toY - y) * sample) / samples);
    if (tileAt(grid, column, row) & Tile.solid) return false;
  }
  return true;
}
