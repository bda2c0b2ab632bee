import type { Region } from "../../../shared/content/levels/level.ts";
import { type Grid, Tile } from "../../../shared/movement/grid.ts";
import { TILE_PIXELS } from "../../../shared/movement/units.ts";
import { dither, Pixels, type Shader, toneOf } from "../pixels.ts";
import { insetOf, isSolid, Open, openSides, tileNear } from "./autotile.ts";
import { depthField, shelterField } from "./fields.ts";
import { fixturesOf } from "./fixtures.ts";
import { type Stonework, stoneIndex } from "./stonework.ts";
import { TERRAIN_STYLES, TRIM_RISE } from "./styles.ts";

const SURFACE_TONE = 5.2;
const TONES_LOST_PER_TILE = 2.3;

const quarried = new Map<Region, [rock: Stonework, wall: Stonework]>();

/** Returns the function that paints any square of a level's tiles, all that never moves in it. */
export function terrainOf(grid: Grid, region: Region) {
  const style = TERRAIN_STYLES[region];
  const stones = quarried.get(region) ?? [style.rockStones(), style.wallStones()];
  quarried.set(region, stones);
  const [rockStones, wallStones] = stones;
  const [depthAt, shelterAt] = [depthField(grid), shelterField(grid)];
  const fixturesAt = fixturesOf(grid, style);

  function wall(x: number, y: number): number | undefined {
    const index = stoneIndex(x, y);
    const middleX = x + (wallStones.toMiddleX[index] ?? 0);
    const excess = shelterAt(middleX, y + (wallStones.toMiddleY[index] ?? 0)) - style.wallShelter;
    if (excess < 0) return undefined;
    return toneOf(style.wall, 3.4 + (wallStones.relief[index] ?? 0) * 0.8 - excess * 4);
  }

  function rock(x: number, y: number, inset: number): number {
    if (inset === 0) return toneOf(style.rock, 1);
    const index = stoneIndex(x, y);
    const middleX = x + (rockStones.toMiddleX[index] ?? 0);
    const stoneDepth = depthAt(middleX, y + (rockStones.toMiddleY[index] ?? 0));
    const depth = stoneDepth * 0.7 + depthAt(x, y) * 0.3;
    const tone = SURFACE_TONE - depth * TONES_LOST_PER_TILE + (rockStones.relief[index] ?? 0);
    return toneOf(style.rock, tone + (inset === 1 ? 1 : dither(x, y) * 0.12));
  }

  function solidTile(column: number, row: number): Shader {
    const [left, top] = [column * TILE_PIXELS, row * TILE_PIXELS];
    const sides = openSides(grid, column, row);
    const trimmed = sides & Open.top && !(tileNear(grid, column, row - 1) & Tile.hazard);
    return (x, y) => {
      const inset = sides ? insetOf(sides, x, y, style.cornerRadius) : TILE_PIXELS;
      if (inset < 0) return wall(left + x, top + y);
      const trim = trimmed && (inset > 0 || y === 0) ? style.trim(left + x, y) : undefined;
      return trim ?? rock(left + x, top + y, inset);
    };
  }

  function openTile(column: number, row: number): Shader[] {
    const [left, top] = [column * TILE_PIXELS, row * TILE_PIXELS];
    const shaders: Shader[] = [(x, y) => wall(left + x, top + y)];
    // Nothing grows on a rounded corner, where it would float.
    const rooted = (rockRow: number, shader: Shader): Shader => {
      const first = isSolid(grid, column - 1, rockRow) ? 0 : style.cornerRadius - 1;
      const end = TILE_PIXELS - (isSolid(grid, column + 1, rockRow) ? 0 : style.cornerRadius - 1);
      return (x, y) => (x >= first && x < end ? shader(left + x, y) : undefined);
    };
    if (isSolid(grid, column, row - 1)) shaders.push(rooted(row - 1, style.fringe));
    shaders.push(...fixturesAt(column, row));
    if (isSolid(grid, column, row + 1) && !(tileNear(grid, column, row) & Tile.hazard)) {
      const tufts: Shader = (x, y) =>
        y < TILE_PIXELS - TRIM_RISE ? undefined : style.trim(x, y - TILE_PIXELS);
      shaders.push(rooted(row + 1, tufts));
    }
    return shaders;
  }

  return (firstColumn: number, firstRow: number, sideTiles: number): Pixels => {
    const pixels = new Pixels(sideTiles * TILE_PIXELS, sideTiles * TILE_PIXELS);
    for (let down = 0; down < sideTiles; down++) {
      for (let across = 0; across < sideTiles; across++) {
        const [column, row] = [firstColumn + across, firstRow + down];
        const shaders = isSolid(grid, column, row)
          ? [solidTile(column, row)]
          : openTile(column, row);
        for (const shader of shaders) {
          pixels.shade(across * TILE_PIXELS, down * TILE_PIXELS, TILE_PIXELS, TILE_PIXELS, shader);
        }
      }
    }
    return pixels;
  };
}
