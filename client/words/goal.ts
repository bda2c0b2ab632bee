import { BOSSES, bossesOwedFor, sideBossesInWords } from "../../shared/content/climb.ts";
import {
  floorLayout,
  LABYRINTH_FLOORS,
  labyrinthRoomId,
  parseLabyrinthRoomId,
} from "../../shared/content/labyrinth/index.ts";
import { FIRST_LEVEL, LEVELS } from "../../shared/content/levels/index.ts";
import type { Door, Level } from "../../shared/content/levels/level.ts";
import { ZEUS_ID } from "../../shared/content/winTiers.ts";
import { isInArena } from "../../shared/movement/arena.ts";
import { distanceBetween, type Point, TILE } from "../../shared/movement/units.ts";
import type { WorldState } from "../../shared/protocol/state/world.ts";

const zeusIn = (level: Level) => level.enemies.find(({ id }) => id === ZEUS_ID);

/** The ids of the levels from `id` to Zeus, by the doors between them. */
function routeFrom(id: string, passed: string[] = []): string[] {
  const level = LEVELS.find((each) => each.id === id);
  if (!level || passed.includes(id)) return [];
  const route = [...passed, id];
  if (zeusIn(level)) return route;
  return (
    level.doors.map(({ toLevel }) => routeFrom(toLevel, route)).find(({ length }) => length) ?? []
  );
}

const CLIMB = routeFrom(FIRST_LEVEL);

/** Seen from the climb, a door leads on, back, or aside. Elsewhere all lead back. */
export function purposeOfDoor(level: Level, door: Door): "onward" | "back" | "aside" {
  const [from, to] = [CLIMB.indexOf(level.id), CLIMB.indexOf(door.toLevel)];
  if (from < 0) return "back";
  if (to < 0) return "aside";
  return to > from ? "onward" : "back";
}

const exitOf = (level: Level) =>
  level.doors.find((door) => purposeOfDoor(level, door) === "onward");

const livingBossOf = (levelId: string, { bossesDefeated }: WorldState) =>
  BOSSES.find(({ level, spawn }) => level.id === levelId && !bossesDefeated.includes(spawn.id))
    ?.spawn;

function cornerOf({ grid }: Level, { x, y }: Point): string {
  const third = (place: number, tiles: number) => Math.floor((3 * place) / (tiles * TILE));
  const height = ["top", "middle", "bottom"][third(y, grid.height)];
  return `${height} ${["left", "centre", "right"][third(x, grid.width)]}`;
}

export function isLabyrinthConquered(world: WorldState): boolean {
  const plan = { seed: world.labyrinthSeed, mapSize: world.labyrinthMapSize };
  const lastFloor = [...world.clearedRooms].filter(
    (id) => parseLabyrinthRoomId(id)?.floor === LABYRINTH_FLOORS,
  );
  return (
    lastFloor.length > 0 &&
    lastFloor.includes(
      labyrinthRoomId(LABYRINTH_FLOORS, floorLayout(plan, LABYRINTH_FLOORS).bossKey),
    )
  );
}

/** What a hero in this level should do next, in a sentence or two. */
export function goalIn(level: Level, world: WorldState): string {
  if (world.run) {
    return world.run.started
      ? "Find the boss of this floor, and go deeper."
      : "The timer starts at the first door. Invite your friends now.";
  }
  if (parseLabyrinthRoomId(level.id)) {
    return isLabyrinthConquered(world)
      ? "The Labyrinth is conquered. Go back up to Level 1."
      : `Optional: defeat the boss of each of the ${LABYRINTH_FLOORS} floors.`;
  }
  if (world.bossesDefeated.includes(ZEUS_ID)) {
    return "Zeus has fallen. Side bosses, quests and tortoises earn more endings.";
  }
  const zeus = zeusIn(level);
  if (zeus) return `Defeat Zeus. He waits at the ${cornerOf(level, zeus)}.`;
  const exit = exitOf(level);
  if (!exit) {
    return livingBossOf(level.id, world)
      ? "Defeat this room's boss. Side bosses open the way to Zeus."
      : "This room's boss has fallen. The way to Zeus is back through the door.";
  }
  const owed = bossesOwedFor(exit.toLevel, world);
  const way = `The way on is at the ${cornerOf(level, exit)}`;
  return `Climb to Zeus. ${way}${owed > 0 ? `, and opens after ${sideBossesInWords(owed)}` : ""}.`;
}

/** Where in this level the climb goes on. There is nowhere in the Labyrinth, or after the win. */
export function wayOnFrom(level: Level, world: WorldState, hero: Point) {
  if (level.region === "labyrinth" || world.bossesDefeated.includes(ZEUS_ID)) return undefined;
  const boss = livingBossOf(level.id, world);
  if (boss) return isInArena(level.grid, hero) ? undefined : { name: "Boss", at: boss };
  const exit = exitOf(level);
  const isShut = exit && bossesOwedFor(exit.toLevel, world) > 0;
  const doors = level.doors.filter((door) =>
    isShut ? door !== exit && livingBossOf(door.toLevel, world) : !exit || door === exit,
  );
  const [at] = doors.sort((a, b) => distanceBetween(hero, a) - distanceBetween(hero, b));
  return at && { name: isShut ? "Side boss" : "Way on", at };
}
