import { tsImport } from "tsx/esm/api";
import { ENEMIES } from "../../../shared/content/enemies/index.ts";
import { createBody, fellOut, Mode, touchesHazard } from "../../../shared/movement/body.ts";
import { Button } from "../../../shared/movement/buttons.ts";
import { Tile, tileAt, tilesIn } from "../../../shared/movement/grid.ts";
import { stepBody } from "../../../shared/movement/stepBody.ts";
import { standingIn, stepsIn, TILE, tileOf } from "../../../shared/movement/units.ts";

// The route finder makes millions of steps, and vitest's own loader runs them five times slower.
export const { routeMapOf, travel } = await tsImport(
  "../../../client/bot/navigation/index.ts",
  import.meta.url,
);

// Each survey lists a level's faults, so that a failing test says where to look.

const where = (point) =>
  `${point.id ?? "place"} (row ${tileOf(point.y - 1) + 1}, column ${tileOf(point.x) + 1})`;

const entrancesOf = (level) => [level.spawn, ...level.doors];

const essentialsOf = (level) => [
  ...entrancesOf(level),
  ...level.npcs,
  ...level.shrines,
  ...level.stalls,
  ...level.enemies.filter(({ boss }) => boss),
];

export const destinationsOf = (level) => [
  ...essentialsOf(level),
  ...level.lootSpots,
  ...level.tortoiseSpots,
  ...level.tortoises,
  ...level.prompts,
  ...level.enemies.filter(({ kind }) => ENEMIES.get(kind).gait === "walk"),
];

export function unreachable(level) {
  const map = routeMapOf(level.grid);
  return destinationsOf(level)
    .filter((goal) => !entrancesOf(level).every((entrance) => map.canReach(entrance, goal)))
    .map(where);
}

export function traps(level) {
  const map = routeMapOf(level.grid);
  return map
    .reachableFrom(level.spawn)
    .filter((place) => !map.canReach(place, level.spawn))
    .map(where);
}

// Two jumps rise six tiles and cross about ten, and a dash adds three more.
const EASY_RISE_TILES = 4;
const EASY_SPAN_TILES = 6;

/** What a player must get to, but can reach or leave only by a leap near the limit. */
export function onlyForExperts(level) {
  const { places, linksOutOf } = routeMapOf(level.grid);
  const easyLinks = linksOutOf
    .flat()
    .filter(({ from, to }) => from.row - to.row <= EASY_RISE_TILES)
    .filter(({ from, to }) => Math.abs(from.column - to.column) <= EASY_SPAN_TILES);
  const spread = (near, far) => {
    const reached = new Set([places.under(level.spawn)]);
    for (const place of reached) {
      for (const link of easyLinks) if (link[near] === place) reached.add(link[far]);
    }
    return reached;
  };
  const ways = [spread("from", "to"), spread("to", "from")];
  return essentialsOf(level)
    .filter((goal) => !ways.every((reached) => reached.has(places.under(goal))))
    .map(where);
}

/** Hazards that a hero with no stamina cannot leave by holding jump and a direction. */
export function inescapableHazards({ grid }) {
  const escapes = (start, direction) => {
    const body = createBody(start);
    for (let step = 0; step < stepsIn(3) && !fellOut(grid, body); step++) {
      body.stamina = 0;
      stepBody(body, direction | Button.jump, grid);
      if (body.mode === Mode.ground && !touchesHazard(grid, body)) return true;
    }
    return false;
  };
  return [...grid.tiles.keys()]
    .filter((index) => grid.tiles[index] & Tile.hazard)
    .map((index) => standingIn(index % grid.width, Math.floor(index / grid.width)))
    .filter((start) => !escapes(start, Button.left) && !escapes(start, Button.right))
    .map(where);
}

export function misplacedEnemies({ grid, enemies }) {
  return enemies
    .filter(({ kind, x, y }) => {
      const { halfWidth, height, gait } = ENEMIES.get(kind);
      const hasFloor = tileAt(grid, tileOf(x), tileOf(y)) & (Tile.solid | Tile.platform);
      return tilesIn(grid, x, y, halfWidth, height) & Tile.solid || (gait === "walk" && !hasFloor);
    })
    .map(where);
}

const ELBOW_ROOM_TILES = 7;

export function enemiesAtEntrances(level) {
  const crowds = (enemy, { x, y }) =>
    Math.hypot(enemy.x - x, enemy.y - y) < ELBOW_ROOM_TILES * TILE;
  return level.enemies
    .filter((enemy) => entrancesOf(level).some((entrance) => crowds(enemy, entrance)))
    .map(where);
}

/** Doors that lead to no door, or to one that leads somewhere else. */
export function oneWayDoors(level, levelById) {
  return level.doors
    .filter((door) => {
      const farSide = levelById(door.toLevel)?.doors.find(({ id }) => id === door.toDoor);
      return farSide?.toLevel !== level.id || farSide.toDoor !== door.id;
    })
    .map(({ id }) => id);
}
