import {
  floorLayout,
  LABYRINTH_FLOORS,
  labyrinthRoomId,
  parseLabyrinthRoomId,
} from "../../shared/content/labyrinth/index.ts";
import { FIRST_LEVEL, LEVELS } from "../../shared/content/levels/index.ts";
import type { Door, Level } from "../../shared/content/levels/level.ts";
import { ZEUS_ID } from "../../shared/content/winTiers.ts";
import { type Point, TILE } from "../../shared/movement/units.ts";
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

/** Seen from the climb, a door leads on, back, or to something optional. Elsewhere all lead back. */
export function purposeOfDoor(level: Level, door: Door): "onward" | "back" | "optional" {
  const [from, to] = [CLIMB.indexOf(level.id), CLIMB.indexOf(door.toLevel)];
  if (from < 0) return "back";
  if (to < 0) return "optional";
  return to > from ? "onward" : "back";
}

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
  const onward = level.doors.find((door) => purposeOfDoor(level, door) === "onward");
  return onward
    ? `Climb to Zeus. The way on is at the ${cornerOf(level, onward)}.`
    : "This boss is optional. The way to Zeus is back through the door.";
}
