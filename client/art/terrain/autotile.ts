import { type Grid, Tile, tileAt } from "../../../shared/movement/grid.ts";
import { TILE_PIXELS } from "../../../shared/movement/units.ts";

/** The neighbours of a solid tile that are open air. */
export const Open = {
  top: 1,
  right: 2,
  bottom: 4,
  left: 8,
  topLeft: 16,
  topRight: 32,
  bottomRight: 64,
  bottomLeft: 128,
} as const;

const NEIGHBOURS = [
  [Open.top, 0, -1],
  [Open.right, 1, 0],
  [Open.bottom, 0, 1],
  [Open.left, -1, 0],
  [Open.topLeft, -1, -1],
  [Open.topRight, 1, -1],
  [Open.bottomRight, 1, 1],
  [Open.bottomLeft, -1, 1],
] as const;

const LAST = TILE_PIXELS - 1;

/** For drawing, the level's outermost tiles go on for ever, so no edge shows at the border. */
export const tileNear = (grid: Grid, column: number, row: number): number =>
  tileAt(
    grid,
    Math.max(0, Math.min(grid.width - 1, column)),
    Math.max(0, Math.min(grid.height - 1, row)),
  );

export const isSolid = (grid: Grid, column: number, row: number): boolean =>
  (tileNear(grid, column, row) & Tile.solid) !== 0;

export function openSides(grid: Grid, column: number, row: number): number {
  let sides = 0;
  for (const [side, across, down] of NEIGHBOURS) {
    if (!isSolid(grid, column + across, row + down)) sides |= side;
  }
  return sides;
}

/**
 * How many pixels inside the rock's outline a pixel of a tile lies: 0 is on it, and less is cut
 * away by a corner rounded to `radius`.
 */
export function insetOf(sides: number, x: number, y: number, radius: number): number {
  const away = (side: number, distance: number) => (sides & side ? distance : TILE_PIXELS);
  const across = Math.min(away(Open.left, x), away(Open.right, LAST - x));
  const down = Math.min(away(Open.top, y), away(Open.bottom, LAST - y));
  if (across < radius && down < radius) {
    return Math.round(radius - Math.sqrt((radius - across) ** 2 + (radius - down) ** 2));
  }
  return Math.min(
    across,
    down,
    away(Open.topLeft, Math.max(x, y)),
    away(Open.topRight, Math.max(LAST - x, y)),
    away(Open.bottomRight, Math.max(LAST - x, LAST - y)),
    away(Open.bottomLeft, Math.max(x, LAST - y)),
  );
}
