// Ascent of the Mortal has our levels by name, but other maps.
import { LEVELS } from "../../../shared/content/levels/index.ts";
import type { Level } from "../../../shared/content/levels/level.ts";
import { heroFits } from "../../../shared/movement/body.ts";
import { type Point, standingIn, TILE, tileOf } from "../../../shared/movement/units.ts";
import { floorUnder, isInside } from "../../game/travel/terrain.ts";
import { vocabulary } from "../spelling.ts";

const TILES_PER_UNIT = 2;
/** Its positions are the lower left corner of a body this wide, with y pointing up. */
const BODY_WIDTH_UNITS = 0.75;

/** By map path or display name. Dashes and apostrophes differ between builds, and do not count. */
export const levelNamed = vocabulary(
  LEVELS.flatMap((level) => {
    const file = level.id === "level1" ? "level1-greek" : level.id;
    return [level.id, level.name, `maps/${file}.json`].map((name) => [name, level] as const);
  }),
);

/** The spawn tile of each level's boss, which is all that tells it from a common enemy. */
const BOSS_TILES: Readonly<Record<string, string>> = {
  level3: "26,4",
  "nether-hounds-den": "48,2",
  "nether-gorgon-gallery": "37,11",
  "nether-minotaur-labyrinth": "24,35",
  "nether-shades-barracks": "40,17",
  "olympus-cyclops-forge": "30,15",
  "olympus-centaur-pavilion": "44,12",
  "olympus-outer-guard": "24,16",
  "olympus-thunder-hall": "26,12",
};

/** Takes apart `<display name>:<x>,<y>`, the id of an enemy or of a piece of loot. */
export function spawnOf(id: string): { level: Level | undefined; isBoss: boolean } {
  const colon = id.lastIndexOf(":");
  const level = levelNamed(id.slice(0, colon));
  const tile = id.slice(colon + 1).replace(/\s/g, "");
  return { level, isBoss: level !== undefined && BOSS_TILES[level.id] === tile };
}

/** The safe floor under that position on our map, unless it is outside, in a wall or over a pit. */
export function footingAt({ grid }: Level, x: number, y: number): Point | undefined {
  const point = {
    x: Math.round((x + BODY_WIDTH_UNITS / 2) * TILES_PER_UNIT * TILE),
    y: Math.round((grid.height - y * TILES_PER_UNIT) * TILE),
  };
  const floor = isInside(grid, point) ? floorUnder(grid, point) : undefined;
  const footing = floor && standingIn(tileOf(floor.x), tileOf(floor.y - 1));
  return footing && heroFits(grid, footing) ? footing : undefined;
}
