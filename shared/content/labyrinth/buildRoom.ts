import { FIRST_LEVEL, type LabyrinthPlan, type Level, TOP_RANK } from "../levels/level.ts";
import type { LevelFile, Marker } from "../levels/levelFile.ts";
import { parseLevel } from "../levels/parseLevel.ts";
import { EDITIONS } from "./editions.ts";
import {
  COMPASS,
  DIRECTIONS,
  floorLayout,
  type LabyrinthRoom,
  type RoomRole,
} from "./floorLayout.ts";
import { garrison } from "./garrison.ts";
import { floorName, hasFloor, labyrinthRoomId, START_KEY } from "./roomId.ts";
import { streamOf } from "./stream.ts";
import { FIGHT_ROOMS } from "./templates/fightRooms.ts";
import { BOSS_ROOMS, SHOP_ROOMS, START_ROOMS } from "./templates/specialRooms.ts";
import { mirrored, TEMPLATE_MARKERS, type Templates } from "./templates/template.ts";

export const TEMPLATES: Readonly<Record<RoomRole, Templates>> = {
  start: START_ROOMS,
  fight: FIGHT_ROOMS,
  shop: SHOP_ROOMS,
  boss: BOSS_ROOMS,
};

const DOOR_GLYPHS = { north: "N", east: "E", south: "S", west: "W" } as const;
const LOOT_CHANCE = 0.35;
const WAY_OUT = { door: FIRST_LEVEL, arrivesAt: "to-labyrinth" };

/** Each room has a stream of its own, so the order in which players find them changes nothing. */
export function buildRoom(plan: LabyrinthPlan, floor: number, key: string): Level | undefined {
  if (!hasFloor(plan, floor)) return undefined;
  const { rooms } = floorLayout(plan, floor);
  const room = rooms.get(key);
  if (!room) return undefined;

  const random = streamOf(plan, floor, key);
  const template = dealTemplate(plan, floor, room, [...rooms.values()]);
  const rows = random.chance(0.5) ? mirrored(template) : template;
  const legend = { ...garrison(rows, floor, random), ...compassDoors(floor, room) };
  if (room.role === "start" && (floor > 1 || !plan.endless)) legend.X = doorBack(plan, floor);
  if (room.role === "fight" && random.chance(LOOT_CHANCE)) legend.L = { loot: "prize" };
  if (room.role === "shop") {
    for (const digit of rows.join("").match(/\d/g) ?? []) {
      legend[digit] = { stall: `stall-${digit}` };
    }
  }
  if (room.role === "boss") {
    legend.X = doorOnward(plan, floor);
    legend.L = { loot: "prize" };
    legend.M = { loot: "second-prize" };
  }

  return parseLevel({
    id: labyrinthRoomId(floor, key),
    name: floorName(floor),
    region: "labyrinth",
    rank: Math.min(floor, TOP_RANK),
    arena: room.role === "boss" ? wholeOf(rows) : undefined,
    sealsUntilCleared: true,
    rows: rows.map((row) =>
      row.replace(TEMPLATE_MARKERS, (glyph) => (legend[glyph] ? glyph : " ")),
    ),
    legend,
  });
}

const wholeOf = (rows: readonly string[]): LevelFile["arena"] => ({
  columns: [0, (rows[0] as string).length - 1],
  rows: [0, rows.length - 1],
});

/** Templates are dealt like cards across the floors, so none repeats until all have been seen. */
function dealTemplate(
  plan: LabyrinthPlan,
  floor: number,
  room: LabyrinthRoom,
  rooms: LabyrinthRoom[],
) {
  const names = EDITIONS[(plan.edition ?? 1) - 1]?.[room.role] ?? [];
  const deck = streamOf(plan, room.role).shuffled(names.map((name) => TEMPLATES[room.role][name]));
  const alike = rooms.filter(({ role }) => role === room.role);
  return deck[((floor - 1) * alike.length + alike.indexOf(room)) % deck.length] as string[];
}

function compassDoors(floor: number, room: LabyrinthRoom): LevelFile["legend"] {
  const legend: LevelFile["legend"] = {};
  for (const direction of DIRECTIONS) {
    const key = room.neighbours[direction];
    if (!key) continue;
    legend[DOOR_GLYPHS[direction]] = {
      door: labyrinthRoomId(floor, key),
      name: direction,
      arrivesAt: COMPASS[direction].opposite,
    };
  }
  return legend;
}

function doorBack(plan: LabyrinthPlan, floor: number): Marker {
  if (floor === 1) return { ...WAY_OUT, name: "back" };
  const door = labyrinthRoomId(floor - 1, floorLayout(plan, floor - 1).bossKey);
  return { door, name: "back", arrivesAt: "onward" };
}

function doorOnward(plan: LabyrinthPlan, floor: number): Marker {
  if (!hasFloor(plan, floor + 1)) return { ...WAY_OUT, name: "onward" };
  return { door: labyrinthRoomId(floor + 1, START_KEY), name: "onward", arrivesAt: "back" };
}
