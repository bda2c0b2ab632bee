import { type Grid, Tile } from "../../../shared/movement/grid.ts";
import { TILE_PIXELS } from "../../../shared/movement/units.ts";
import { blend, pattern, type Shader, toneOf } from "../pixels.ts";
import { isSolid, tileNear } from "./autotile.ts";
import type { TerrainStyle } from "./styles.ts";

const MAX_POST_TILES = 5;

// biome-ignore format: a picture
const LADDER = [
  ".03200000000320.",
  ".03233333333320.",
  ".03211111111320.",
  ".02100000000210.",
  ".0320......0320.",
  ".0320......0320.",
];
const LADDER_PITCH = 8;
const POST = ["......0210......"];

/** Platforms, the posts that hold them up, and ladders: the shaders of one tile, back to front. */
export function fixturesOf(grid: Grid, style: TerrainStyle) {
  const inks = { ...style.timber } as Record<number, number>;
  const plank = pattern(style.platform, inks);
  const rungs = pattern(LADDER, inks);
  const ladder: Shader = (x, y) => rungs(x, Math.min(y % LADDER_PITCH, LADDER.length - 1));
  const faded = style.timber.map((colour) => blend(colour, toneOf(style.wall, 2), 0.72));
  const pole = pattern(POST, { ...faded } as Record<number, number>);
  const post: Shader = (x) => pole(x, 0);

  const isLedge = (column: number, row: number) =>
    (tileNear(grid, column, row) & (Tile.platform | Tile.solid)) !== 0;

  function holdsUpPlatform(column: number, row: number): boolean {
    let [top, bottom] = [row, row + 1];
    while (row - top < MAX_POST_TILES && !isLedge(column, top)) top--;
    while (bottom - top <= MAX_POST_TILES && !isLedge(column, bottom)) bottom++;
    const isEnd = !isLedge(column - 1, top) || !isLedge(column + 1, top);
    return tileNear(grid, column, top) === Tile.platform && isEnd && isSolid(grid, column, bottom);
  }

  function platform(column: number, row: number): Shader {
    const first = isLedge(column - 1, row) ? -1 : 0;
    const last = isLedge(column + 1, row) ? TILE_PIXELS : TILE_PIXELS - 1;
    return (x, y) => {
      if (x !== first && x !== last) return plank(x, y);
      return y > 0 && y < 4 ? style.timber[0] : undefined;
    };
  }

  return (column: number, row: number): Shader[] => {
    const tile = tileNear(grid, column, row);
    const shaders = holdsUpPlatform(column, row) ? [post] : [];
    if (tile & Tile.ladder) shaders.push(ladder);
    else if (tile & Tile.platform) shaders.push(platform(column, row));
    return shaders;
  };
}
