import { z } from "zod";
import { MAP_SIZES } from "../../../shared/content/ids.ts";
import {
  EDITIONS,
  floorLayout,
  hasFloor,
  labyrinthRoomId,
  parseLabyrinthRoomId,
  START_KEY,
} from "../../../shared/content/labyrinth/index.ts";
import type { Door, Level } from "../../../shared/content/levels/level.ts";
import { knownIds, savedId, savedIds, savedInt } from "../savedValues.ts";
import { characterSection, worldSection } from "../saving/sections.ts";
import type { Character, Stage, World } from "../state.ts";
import type { System } from "../system.ts";
import { levelIdOf, levelOf } from "../travel/stages.ts";

/** Someone who died in the Labyrinth goes back to that room, or to its floor's first if it is sealed. */
export function roomToResume(character: Character, door: Door, world: World): Level | undefined {
  const { stage, labyrinthRoom } = character;
  const entering = stage.level.region !== "labyrinth" && parseLabyrinthRoomId(door.toLevel);
  if (!entering || !labyrinthRoom) return undefined;
  const id = labyrinthRoomId(labyrinthRoom.floor, labyrinthRoom.key);
  return levelOf(
    world.clearedRooms.has(id) ? id : labyrinthRoomId(labyrinthRoom.floor, START_KEY),
    world,
  );
}

function markIfCleared({ level, enemiesLeft }: Stage, world: World): void {
  if (level.region !== "labyrinth" || enemiesLeft > 0 || world.clearedRooms.has(level.id)) return;
  world.clearedRooms = new Set(world.clearedRooms).add(level.id);
  const elsewhere = [...world.killedEnemyIds].filter((id) => levelIdOf(id) !== level.id);
  world.killedEnemyIds = new Set(elsewhere);
}

/** Asks the floor's layout, because building each of hundreds of cleared rooms would stall a load. */
function isRoom(id: string, world: World): boolean {
  const room = parseLabyrinthRoomId(id);
  if (!room || !hasFloor(world.labyrinthPlan, room.floor)) return false;
  return floorLayout(world.labyrinthPlan, room.floor).rooms.has(room.key);
}

export const labyrinth = {
  sections: [
    worldSection({
      key: "labyrinth",
      progress: [(world) => world.clearedRooms],
      schema: z.object({
        seed: z.string().max(200).optional(),
        mapSize: savedInt(MAP_SIZES.min, MAP_SIZES.max, MAP_SIZES.usual),
        edition: savedInt(1, EDITIONS.length, 1),
        roomsCompleted: savedIds.default([]),
      }),
      capture: ({ labyrinthPlan: { seed, mapSize, edition }, clearedRooms }) => ({
        seed,
        mapSize,
        edition,
        roomsCompleted: [...clearedRooms],
      }),
      restore(world, { seed, mapSize, edition, roomsCompleted }, note) {
        world.labyrinthPlan = { seed: seed ?? world.labyrinthPlan.seed, mapSize, edition };
        if (world.run) world.labyrinthPlan.endless = true;
        world.clearedRooms = knownIds(
          roomsCompleted,
          (id) => isRoom(id, world),
          "roomsCompleted",
          note,
        );
      },
    }),

    characterSection({
      key: "labyrinthPlace",
      progress: [(character) => character.labyrinthRoom],
      schema: z.object({ currentLevel: z.int(), currentRoom: savedId }).nullable(),
      capture: ({ labyrinthRoom: room }) =>
        room && { currentLevel: room.floor, currentRoom: room.key },
      restore(character, saved, world, note) {
        const room = saved && { floor: saved.currentLevel, key: saved.currentRoom };
        if (room && isRoom(labyrinthRoomId(room.floor, room.key), world))
          character.labyrinthRoom = room;
        else note("labyrinthPlace is not a room of this Labyrinth and was skipped");
      },
    }),
  ],

  enterStage(character, world) {
    const room = parseLabyrinthRoomId(character.stage.level.id);
    if (room) character.labyrinthRoom = { floor: room.floor, key: room.key };
    markIfCleared(character.stage, world);
  },

  onDoor(character, door) {
    const walkedOut =
      parseLabyrinthRoomId(levelIdOf(door.id)) && !parseLabyrinthRoomId(door.toLevel);
    if (walkedOut) character.labyrinthRoom = null;
  },

  onKill: ({ stage }, _creature, world) => markIfCleared(stage, world),
} satisfies System;
