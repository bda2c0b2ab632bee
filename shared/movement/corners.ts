// A move that clips a corner by a few pixels goes round it, as the player meant it to.
import { type Body, HERO_HALF_WIDTH } from "./body.ts";
import { type Grid, Tile, tileAt, tilesIn } from "./grid.ts";
import { PIXEL, TILE, tileOf } from "./units.ts";

const HEAD_SLACK = 4 * PIXEL;
const FOOT_SLACK = 3 * PIXEL;

const isClear = (grid: Grid, x: number, y: number, height: number) =>
  !(tilesIn(grid, x, y, HERO_HALF_WIDTH, height) & Tile.solid);

/** For a rising body, before it moves up. It is never pushed against the way that it is going. */
export function slipPastCeiling(grid: Grid, body: Body, height: number): void {
  const row = tileOf(body.y - height + body.vy);
  const left = tileOf(body.x - HERO_HALF_WIDTH);
  const right = tileOf(body.x + HERO_HALF_WIDTH - 1);
  const leftBlocks = tileAt(grid, left, row) & Tile.solid;
  if (leftBlocks === (tileAt(grid, right, row) & Tile.solid)) return;
  const x = right * TILE + (leftBlocks ? HERO_HALF_WIDTH : -HERO_HALF_WIDTH);
  const shift = x - body.x;
  if (Math.abs(shift) <= HEAD_SLACK && shift * body.vx >= 0) body.x = x;
}

/** For a body off the ground, before it moves across. */
export function stepOntoLedge(grid: Grid, body: Body, height: number): void {
  const row = tileOf(body.y - 1);
  const y = row * TILE;
  if (body.y - y > FOOT_SLACK || body.vx === 0) return;
  const ahead = body.x + body.vx;
  if (isClear(grid, ahead, body.y, height)) return;
  if (isClear(grid, ahead, y, height) && isClear(grid, body.x, y, height)) body.y = y;
}
