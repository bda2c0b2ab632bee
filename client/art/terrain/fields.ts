import { type Grid, Tile } from "../../../shared/movement/grid.ts";
import { TILE_PIXELS } from "../../../shared/movement/units.ts";
import { grain } from "../noise.ts";
import { tileNear } from "./autotile.ts";

/** A smooth value at any pixel of a level. */
export type Field = (x: number, y: number) => number;

const REACH_TILES = 3;

/** Folds the tiles around each tile corner into one value, and blends between the corners. */
function fieldOf(
  grid: Grid,
  start: (column: number, row: number) => number,
  fold: (value: number, tile: number, distanceTiles: number) => number,
): Field {
  const stride = grid.width + 2;
  const corners = Float32Array.from({ length: stride * (grid.height + 2) }, (_, index) => {
    const [column, row] = [index % stride, Math.floor(index / stride)];
    let value = start(column, row);
    for (let down = -REACH_TILES; down < REACH_TILES; down++) {
      for (let across = -REACH_TILES; across < REACH_TILES; across++) {
        const gap = Math.max(across, -across - 1) ** 2 + Math.max(down, -down - 1) ** 2;
        value = fold(value, tileNear(grid, column + across, row + down), Math.sqrt(gap));
      }
    }
    return value;
  });
  const along = (index: number, share: number) =>
    (corners[index] ?? 0) * (1 - share) + (corners[index + 1] ?? 0) * share;
  return (x, y) => {
    const column = Math.max(0, Math.min(grid.width, x / TILE_PIXELS));
    const row = Math.max(0, Math.min(grid.height, y / TILE_PIXELS));
    const index = Math.floor(row) * stride + Math.floor(column);
    const [across, down] = [column - Math.floor(column), row - Math.floor(row)];
    return along(index, across) * (1 - down) + along(index + stride, across) * down;
  };
}

/** Tiles to the nearest open air. */
export const depthField = (grid: Grid): Field =>
  fieldOf(
    grid,
    () => REACH_TILES,
    (depth, tile, distance) => (tile & Tile.solid ? depth : Math.min(depth, distance)),
  );

/** How shut in a place is, from 0 to about 1. A ladder counts, since it needs a wall to hang on. */
export const shelterField = (grid: Grid): Field =>
  fieldOf(
    grid,
    (column, row) => (grain(column >> 1, row >> 1) - 0.5) * 0.24,
    (shelter, tile, distance) => {
      if (tile & Tile.ladder) return shelter + Math.max(0, 0.17 - distance * 0.08);
      return tile & Tile.solid ? shelter + 1 / (2 * REACH_TILES) ** 2 : shelter;
    },
  );
