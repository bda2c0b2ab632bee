import { type Box, TILE, tileOf } from "./units.ts";

/** Bit flags, so one pass over a box answers several questions. */
export const Tile = { empty: 0, solid: 1, platform: 2, ladder: 4, hazard: 8 } as const;

export interface Grid {
  readonly width: number;
  readonly height: number;
  /** Row by row. The top rung of a ladder is also a platform. */
  readonly tiles: Uint8Array;
  /** Where the level's boss is fought. */
  readonly arena?: Box;
}

/** Anything that collides: placed by the centre of its feet, in subpixels. */
export interface Mover {
  x: number;
  y: number;
  vx: number;
  vy: number;
}

/** The sides and the sky are walls. Below the last row there is nothing: that is a fall. */
export function tileAt(grid: Grid, column: number, row: number): number {
  if (column < 0 || column >= grid.width || row < 0) return Tile.solid;
  return row < grid.height ? (grid.tiles[row * grid.width + column] as number) : Tile.empty;
}

/** Every kind of tile that a box overlaps. */
export function tilesIn(grid: Grid, x: number, y: number, halfWidth: number, height: number) {
  const lastColumn = tileOf(x + halfWidth - 1);
  const lastRow = tileOf(y - 1);
  let kinds = 0;
  for (let row = tileOf(y - height); row <= lastRow; row++) {
    for (let column = tileOf(x - halfWidth); column <= lastColumn; column++) {
      kinds |= tileAt(grid, column, row);
    }
  }
  return kinds;
}

/** Moves by `vx`, which must be under a tile. Returns whether a wall stopped it. */
export function moveAcross(grid: Grid, mover: Mover, halfWidth: number, height: number): boolean {
  const { vx } = mover;
  if (vx === 0) return false;
  const edge = vx > 0 ? mover.x + halfWidth - 1 : mover.x - halfWidth;
  const column = tileOf(edge + vx);
  const entersColumn = column !== tileOf(edge);
  if (!entersColumn || !(tilesIn(grid, column * TILE + 1, mover.y, 1, height) & Tile.solid)) {
    mover.x += vx;
    return false;
  }
  mover.x = vx > 0 ? column * TILE - halfWidth : (column + 1) * TILE + halfWidth;
  mover.vx = 0;
  return true;
}

/**
 * Moves by `vy`, which must be under a tile. `floors` are the kinds of tile that stop a fall.
 * Returns whether it came to rest on one.
 */
export function moveUpOrDown(
  grid: Grid,
  mover: Mover,
  halfWidth: number,
  height: number,
  floors: number,
): boolean {
  const { vy } = mover;
  const edge = vy > 0 ? mover.y - 1 : mover.y - height;
  const row = tileOf(edge + vy);
  const blockers = vy > 0 ? floors : Tile.solid;
  if (row === tileOf(edge) || !(tilesIn(grid, mover.x, row * TILE + 1, halfWidth, 1) & blockers)) {
    mover.y += vy;
    return false;
  }
  mover.y = vy > 0 ? row * TILE : (row + 1) * TILE + height;
  mover.vy = 0;
  return vy > 0;
}
