import type { Random } from "../../random.ts";
import { MAP_SIZES } from "../ids.ts";
import type { LabyrinthPlan } from "../levels/level.ts";
import { roomKey, START_KEY } from "./roomId.ts";
import { streamOf } from "./stream.ts";

/** As everywhere, y points down: south is y + 1. */
export const COMPASS = {
  north: { dx: 0, dy: -1, opposite: "south" },
  east: { dx: 1, dy: 0, opposite: "west" },
  south: { dx: 0, dy: 1, opposite: "north" },
  west: { dx: -1, dy: 0, opposite: "east" },
} as const;
export type Direction = keyof typeof COMPASS;
export const DIRECTIONS = Object.keys(COMPASS) as Direction[];

export type RoomRole = "start" | "fight" | "shop" | "boss";

export interface LabyrinthRoom {
  key: string;
  x: number;
  y: number;
  role: RoomRole;
  /** The key of the room behind each door. Rooms that touch need not be joined. */
  neighbours: Partial<Record<Direction, string>>;
}

export interface FloorLayout {
  rooms: ReadonlyMap<string, LabyrinthRoom>;
  shopKey: string;
  bossKey: string;
}

type Rooms = Map<string, LabyrinthRoom>;

// Growing from the newest room makes corridors; growing from any other makes branches.
const CORRIDOR_CHANCE = 0.55;
const LOOP_CHANCE = 0.15;

/** Every room id in a save is checked against its floor, so a plan's floors are drawn only once. */
const drawnFloors = new WeakMap<LabyrinthPlan, FloorLayout[]>();

export function floorLayout(plan: LabyrinthPlan, floor: number): FloorLayout {
  const floors = drawnFloors.get(plan) ?? [];
  drawnFloors.set(plan, floors);
  floors[floor] ??= drawFloor(plan, floor);
  return floors[floor];
}

/** A floor is never saved. It is drawn again from the plan, so this must stay the same for ever. */
function drawFloor(plan: LabyrinthPlan, floor: number): FloorLayout {
  const { mapSize } = plan;
  if (!Number.isInteger(mapSize) || mapSize < MAP_SIZES.min || mapSize > MAP_SIZES.max) {
    const sizes = `${MAP_SIZES.min} to ${MAP_SIZES.max}`;
    throw new RangeError(`A Labyrinth floor has ${sizes} rooms, not ${mapSize}`);
  }
  const random = streamOf(plan, floor);
  const { rooms, deepest: boss } = growTree(mapSize, random);
  boss.role = "boss";

  const fights = [...rooms.values()].filter(({ role }) => role === "fight");
  const deadEnds = fights.filter(({ neighbours }) => Object.keys(neighbours).length === 1);
  const shop = random.pick(deadEnds.length > 0 ? deadEnds : fights);
  shop.role = "shop";

  addLoops(rooms, random);
  return { rooms, shopKey: shop.key, bossKey: boss.key };
}

function growTree(size: number, random: Random): { rooms: Rooms; deepest: LabyrinthRoom } {
  const start: LabyrinthRoom = { key: START_KEY, x: 0, y: 0, role: "start", neighbours: {} };
  const rooms: Rooms = new Map([[start.key, start]]);
  let newest = { room: start, depth: 0 };
  let deepest = newest;
  const grown = [newest];
  while (rooms.size < size) {
    const parent = random.chance(CORRIDOR_CHANCE) ? newest : random.pick(grown);
    const direction = random.pick(DIRECTIONS);
    const place = beside(parent.room, direction);
    if (rooms.has(place.key)) continue;

    const room: LabyrinthRoom = { ...place, role: "fight", neighbours: {} };
    rooms.set(room.key, room);
    join(parent.room, direction, room);
    newest = { room, depth: parent.depth + 1 };
    grown.push(newest);
    if (newest.depth > deepest.depth) deepest = newest;
  }
  return { rooms, deepest: deepest.room };
}

/** The boss keeps a single way in, and no room lies beyond it. */
function addLoops(rooms: Rooms, random: Random): void {
  for (const room of rooms.values()) {
    for (const direction of ["east", "south"] as const) {
      const other = rooms.get(beside(room, direction).key);
      if (!other || room.role === "boss" || other.role === "boss") continue;
      if (random.chance(LOOP_CHANCE)) join(room, direction, other);
    }
  }
}

function beside(room: LabyrinthRoom, direction: Direction) {
  const x = room.x + COMPASS[direction].dx;
  const y = room.y + COMPASS[direction].dy;
  return { key: roomKey(x, y), x, y };
}

function join(room: LabyrinthRoom, direction: Direction, other: LabyrinthRoom): void {
  room.neighbours[direction] = other.key;
  other.neighbours[COMPASS[direction].opposite] = room.key;
}
