import { tilesOf } from "../../../server/game/savedValues.ts";
import { isFooting } from "../../../server/game/travel/terrain.ts";
import { MAP_SIZES } from "../../../shared/content/ids.ts";
import {
  floorLayout,
  LABYRINTH_FLOORS,
  labyrinthRoomId,
} from "../../../shared/content/labyrinth/index.ts";
import { findLevel } from "../../../shared/content/levels/index.ts";
import { standingIn } from "../../../shared/movement/units.ts";
import { LIMITS } from "../../../shared/protocol/limits.ts";
import { MEMBERS } from "../hosting/party.ts";

export const planOf = ({ world: { labyrinth } }) => labyrinth;

export const roomsOf = (plan) =>
  Array.from({ length: LABYRINTH_FLOORS }, (_, index) => index + 1).flatMap((floor) =>
    [...floorLayout(plan, floor).rooms.values()].map(({ key, role }) => ({
      id: labyrinthRoomId(floor, key),
      role,
    })),
  );

/** A late game with 16 members, and every room of the largest Labyrinth cleared and looted. */
export function enlarge(lateGame) {
  const { world, characters } = structuredClone(lateGame);
  const plan = { seed: world.labyrinth.seed, mapSize: MAP_SIZES.max };
  const rooms = roomsOf(plan).map(({ id }) => findLevel(id, plan));
  world.labyrinth = { ...plan, roomsCompleted: rooms.map(({ id }) => id) };
  world.collectedLootIds.push(...rooms.flatMap(({ lootSpots }) => lootSpots.map(({ id }) => id)));
  for (let index = MEMBERS.length; index < LIMITS.members; index++) {
    characters[`member-${index + 1}`] = characters[MEMBERS[index % MEMBERS.length]];
  }
  return { world, characters };
}

/** Moves the party to a level, and spreads `groundItems` of what the game has dropped over it. */
export function gatherIn(levelId, document, groundItems) {
  const { world, characters } = structuredClone(document);
  for (const id of MEMBERS) characters[id] = { ...characters[id], level: levelId, position: null };
  const { grid } = findLevel(levelId, planOf(document));
  const places = [];
  for (let row = 1; row < grid.height; row++) {
    for (let column = 0; column < grid.width; column++) {
      if (isFooting(grid, column, row)) places.push(standingIn(column, row));
    }
  }
  const { droppedLoot } = world;
  world.droppedLoot = Array.from({ length: groundItems }, (_, index) => {
    const { x, y } = places[index % places.length];
    const { item } = droppedLoot[index % droppedLoot.length];
    return { level: levelId, x: tilesOf(x), y: tilesOf(y), item };
  });
  world.fights = [];
  return { world, characters };
}
