import { isInArena } from "../../movement/arena.ts";
import { type Grid, Tile, tileAt } from "../../movement/grid.ts";
import { type Point, standingIn } from "../../movement/units.ts";
import type { Level, Spot } from "./level.ts";
import { LevelError } from "./levelError.ts";
import {
  DECOR_GLYPHS,
  type LevelFile,
  levelFileSchema,
  type Marker,
  SPAWN_GLYPH,
  TERRAIN_GLYPHS,
} from "./levelFile.ts";
import { type Mark, readRows } from "./readRows.ts";

/** Checks a level file and builds its level, or throws a LevelError that says what to mend. */
export function parseLevel(file: LevelFile): Level {
  checkShape(file);
  const { grid, marks } = readRows(file);
  checkLegend(file, marks);

  const level: Level = {
    id: file.id,
    name: file.name,
    region: file.region,
    rank: file.rank ?? 1,
    grid,
    spawn: findSpawn(file.id, grid, marks),
    sealsUntilCleared: file.sealsUntilCleared ?? false,
    doors: [],
    enemies: [],
    npcs: [],
    shrines: [],
    lootSpots: [],
    tortoiseSpots: [],
    tortoises: [],
    stalls: [],
    prompts: [],
    decor: [],
  };
  const ids = new Set<string>();
  for (const mark of marks) {
    const point = standingIn(mark.column, mark.row);
    const decor = DECOR_GLYPHS[mark.glyph];
    if (decor) level.decor.push({ ...point, kind: decor });
    const marker = file.legend[mark.glyph];
    if (!marker) continue;

    checkRoom(file.id, grid, mark, marker);
    place(level, marker, point, (name) => {
      const id = `${file.id}:${name}`;
      if (ids.has(id)) throw new LevelError(file.id, `the id "${id}" is used twice`, mark);
      ids.add(id);
      return { ...point, id };
    });
  }
  checkArena(level);
  return level;
}

function checkArena({ id, enemies, grid }: Level): void {
  const [boss, second] = enemies.filter((enemy) => enemy.boss);
  if (second) throw new LevelError(id, "it has more than one boss");
  if (boss && !isInArena(grid, boss)) throw new LevelError(id, "its boss is not inside an arena");
}

function checkShape(file: LevelFile): void {
  const issue = levelFileSchema.safeParse(file).error?.issues[0];
  if (issue) throw new LevelError(file.id, `${issue.path.join(".") || "file"}: ${issue.message}`);
}

const isBuiltIn = (glyph: string) =>
  glyph === SPAWN_GLYPH || glyph in TERRAIN_GLYPHS || glyph in DECOR_GLYPHS;

function checkLegend({ id, legend }: LevelFile, marks: Mark[]): void {
  const stranger = marks.find(({ glyph }) => !isBuiltIn(glyph) && !(glyph in legend));
  if (stranger) throw new LevelError(id, `"${stranger.glyph}" is not in the legend`, stranger);
  for (const glyph of Object.keys(legend)) {
    if (isBuiltIn(glyph)) throw new LevelError(id, `the legend cannot redefine "${glyph}"`);
    if (!marks.some((mark) => mark.glyph === glyph)) {
      throw new LevelError(id, `"${glyph}" is in the legend but in no row`);
    }
  }
}

function findSpawn(id: string, grid: Grid, marks: Mark[]): Point {
  const [spawn, second] = marks.filter(({ glyph }) => glyph === SPAWN_GLYPH);
  if (!spawn || second) {
    throw new LevelError(id, `it needs exactly one spawn point, "${SPAWN_GLYPH}"`, second);
  }
  checkRoom(id, grid, spawn);
  return standingIn(spawn.column, spawn.row);
}

/** Small things fit in a crawlway, and an enemy may be one that flies. */
function checkRoom(id: string, grid: Grid, mark: Mark, marker?: Marker): void {
  const is = (kind: string) => marker !== undefined && kind in marker;
  const isSmall = is("loot") || is("tortoise") || is("tortoiseSpot");
  if (!isSmall && tileAt(grid, mark.column, mark.row - 1) & Tile.solid) {
    throw new LevelError(id, `"${mark.glyph}" is inside a wall: it is two tiles tall`, mark);
  }
  if (!is("enemy") && !(tileAt(grid, mark.column, mark.row + 1) & (Tile.solid | Tile.platform))) {
    throw new LevelError(id, `"${mark.glyph}" has no floor under it`, mark);
  }
}

function place(level: Level, marker: Marker, point: Point, spot: (name: string) => Spot): void {
  if ("enemy" in marker) {
    level.enemies.push({ ...spot(marker.name), kind: marker.enemy, boss: marker.boss ?? false });
  } else if ("door" in marker) {
    level.doors.push({
      ...spot(marker.name ?? `to-${marker.door}`),
      toLevel: marker.door,
      toDoor: `${marker.door}:${marker.arrivesAt ?? `to-${level.id}`}`,
    });
  } else if ("npc" in marker) level.npcs.push({ ...spot(marker.npc), kind: marker.npc });
  else if ("shrine" in marker) level.shrines.push(spot(marker.shrine));
  else if ("loot" in marker) level.lootSpots.push(spot(marker.loot));
  else if ("tortoiseSpot" in marker) level.tortoiseSpots.push(spot(marker.tortoiseSpot));
  else if ("tortoise" in marker) {
    level.tortoises.push({ ...spot(marker.tortoise), id: marker.tortoise });
  } else if ("stall" in marker) level.stalls.push(spot(marker.stall));
  else if ("prompt" in marker) level.prompts.push({ ...point, step: marker.prompt });
}
