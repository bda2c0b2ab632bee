import { type Grid, Tile, tileAt } from "../../../shared/movement/grid.ts";
import { type Point, standingIn, TILE, tileOf } from "../../../shared/movement/units.ts";
import { REACH } from "../../../shared/protocol/actions.ts";

/** The server sees a running player a little behind where their own screen does. */
const REACH_WITH_SLACK = 2 * REACH;

export const inReach = (a: Point, b: Point): boolean =>
  Math.abs(a.x - b.x) <= REACH_WITH_SLACK && Math.abs(a.y - b.y) <= REACH_WITH_SLACK;

export const isInside = (grid: Grid, { x, y }: Point): boolean =>
  x >= 0 && x < grid.width * TILE && y > 0 && y <= grid.height * TILE;

/** Whether a tile is harmless and has a floor under it. */
export const isFooting = (grid: Grid, column: number, row: number): boolean =>
  !(tileAt(grid, column, row) & (Tile.solid | Tile.hazard)) &&
  (tileAt(grid, column, row + 1) & (Tile.solid | Tile.platform)) !== 0;

/** Where something let go at a point comes to rest. Undefined in a wall, a hazard or a pit. */
export function floorUnder(grid: Grid, { x, y }: Point): Point | undefined {
  const column = tileOf(x);
  for (let row = tileOf(y - 1); row < grid.height; row++) {
    if (isFooting(grid, column, row)) return { x, y: standingIn(column, row).y };
    if (tileAt(grid, column, row) & (Tile.solid | Tile.hazard)) break;
  }
  return undefined;
}
