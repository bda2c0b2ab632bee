import { buildRoom } from "../labyrinth/buildRoom.ts";
import { floorName, parseLabyrinthRoomId } from "../labyrinth/roomId.ts";
import { buildWorld } from "./buildWorld.ts";
import type { LabyrinthPlan, Level } from "./level.ts";
import * as maps from "./maps/index.ts";

export { FIRST_LEVEL } from "./level.ts";

/** Every level but the Labyrinth's rooms. */
export const LEVELS: readonly Level[] = buildWorld(Object.values(maps));

const fixedLevel = (id: string) => LEVELS.find((level) => level.id === id);

/** A Labyrinth room is built anew on each call, so keep the result. */
export function findLevel(id: string, plan: LabyrinthPlan): Level | undefined {
  const room = parseLabyrinthRoomId(id);
  return room ? buildRoom(plan, room.floor, room.key) : fixedLevel(id);
}

/** A save may name a level that this version lacks. That one is shown by its id. */
export function levelNameOf(id: string): string {
  const room = parseLabyrinthRoomId(id);
  return room ? floorName(room.floor) : (fixedLevel(id)?.name ?? id);
}
