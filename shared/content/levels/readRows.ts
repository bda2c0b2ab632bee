import { type Grid, Tile } from "../../movement/grid.ts";
import { TILE } from "../../movement/units.ts";
import { MAX_LEVEL_TILES } from "../../protocol/motion.ts";
import { type Cell, LevelError } from "./levelError.ts";
import { type LevelFile, TERRAIN_GLYPHS } from "./levelFile.ts";

export interface Mark extends Cell {
  glyph: string;
}

/** Splits a level's rows into its terrain and whatever else is drawn there, in reading order. */
export function readRows({ id, rows, arena: spans }: LevelFile): { grid: Grid; marks: Mark[] } {
  const width = rows[0]?.length ?? 0;
  const height = rows.length;
  if (Math.max(width, height) > MAX_LEVEL_TILES) {
    const limit = `the limit is ${MAX_LEVEL_TILES} each way`;
    throw new LevelError(id, `it is ${width} by ${height} tiles, and ${limit}`);
  }

  const tiles = new Uint8Array(width * height);
  const marks: Mark[] = [];
  for (const [row, text] of rows.entries()) {
    if (text.length !== width) {
      const problem = `this row is ${text.length} tiles wide, but the first is ${width}`;
      throw new LevelError(id, problem, { row, column: Math.min(text.length, width) });
    }
    for (let column = 0; column < width; column++) {
      const glyph = text.charAt(column);
      const tile = TERRAIN_GLYPHS[glyph];
      const isTopRung = tile === Tile.ladder && rows[row - 1]?.[column] !== glyph;
      if (tile === undefined) marks.push({ glyph, column, row });
      else tiles[row * width + column] = isTopRung ? tile | Tile.platform : tile;
    }
  }
  const arena = spans && {
    left: spans.columns[0] * TILE,
    right: (spans.columns[1] + 1) * TILE,
    top: spans.rows[0] * TILE,
    bottom: (spans.rows[1] + 1) * TILE,
  };
  return { grid: { width, height, tiles, arena }, marks };
}
