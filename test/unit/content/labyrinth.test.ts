import { createHash } from "node:crypto";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { MAP_SIZES } from "../../../shared/content/ids.ts";
import { TEMPLATES } from "../../../shared/content/labyrinth/buildRoom.ts";
import { COMPASS } from "../../../shared/content/labyrinth/floorLayout.ts";
import {
  EDITIONS,
  floorLayout,
  labyrinthRoomId,
  parseLabyrinthRoomId,
} from "../../../shared/content/labyrinth/index.ts";
import {
  mirrored,
  TEMPLATE_MARKERS,
} from "../../../shared/content/labyrinth/templates/template.ts";
import { findLevel, levelNameOf } from "../../../shared/content/levels/index.ts";
import { parseLevel } from "../../../shared/content/levels/parseLevel.ts";
import * as survey from "./surveys.ts";

const FLOORS = [1, 2, 3];
const usual = (seed) => ({ seed, mapSize: MAP_SIZES.usual });
const plans = fc.record({ seed: fc.string({ unit: "grapheme" }), mapSize: fc.integer(MAP_SIZES) });

const roomsOf = (plan) =>
  FLOORS.flatMap((floor) =>
    [...floorLayout(plan, floor).rooms.values()].map((room) => ({
      ...room,
      floor,
      level: findLevel(labyrinthRoomId(floor, room.key), plan),
    })),
  );

describe("a floor", () => {
  test("is connected, has its shop and boss, and comes back the same, for 1,000 seeds", () => {
    const check = (plan, floor) => {
      const layout = floorLayout(plan, floor);
      const { rooms, shopKey, bossKey } = layout;
      const reached = new Set(["0_0"]);
      const crooked = [];
      for (const key of reached) {
        const { x, y, neighbours } = rooms.get(key);
        for (const [direction, next] of Object.entries(neighbours)) {
          const { dx, dy, opposite } = COMPASS[direction];
          const leadsBack = rooms.get(next).neighbours[opposite] === key;
          if (next !== `${x + dx}_${y + dy}` || !leadsBack) crooked.push(key);
          reached.add(next);
        }
      }
      const special = [...rooms.values()].filter(({ role }) => role !== "fight");
      expect([rooms.size, reached.size, crooked]).toEqual([plan.mapSize, plan.mapSize, []]);
      expect(special.map(({ role, key }) => `${role} ${key}`).sort()).toEqual([
        `boss ${bossKey}`,
        `shop ${shopKey}`,
        "start 0_0",
      ]);
      expect(Object.keys(rooms.get(bossKey).neighbours)).toHaveLength(1);
      const again = floorLayout({ ...plan }, floor);
      expect(JSON.stringify([...again.rooms])).toBe(JSON.stringify([...rooms]));
    };
    const everyFloor = fc.property(plans, (plan) => {
      for (const floor of FLOORS) check(plan, floor);
    });
    fc.assert(everyFloor, { numRuns: 1000, seed: 1 });
  });

  test.each([MAP_SIZES.min - 1, MAP_SIZES.max + 1, 7.5, Number.NaN])(
    "of %d rooms is refused, naming the limits",
    (mapSize) => {
      expect(() => floorLayout({ seed: "a", mapSize }, 1)).toThrow("has 5 to 80 rooms");
    },
  );
});

describe("a seed", () => {
  test("gives the same maze whatever its letter case and surrounding spaces", () => {
    expect(roomsOf(usual("  ARIADNE's Thread\t"))).toEqual(roomsOf(usual("ariadne's thread")));
  });

  test("gives a maze of its own", () => {
    const shapes = Array.from({ length: 100 }, (_, seed) =>
      JSON.stringify([...floorLayout({ seed: `${seed}`, mapSize: 20 }, 1).rooms]),
    );
    expect(new Set(shapes).size).toBe(100);
  });

  // Saves hold only the seed and the keys of rooms. If this changes, they no longer fit their maze.
  test("gives the maze that it gave when a game was saved", () => {
    const rooms = roomsOf({ seed: "seed", mapSize: 40 }).map(({ level, ...room }) => [
      room,
      level.enemies.map(({ id, kind }) => `${id} ${kind}`).sort(),
    ]);
    expect(createHash("sha256").update(JSON.stringify(rooms)).digest("hex")).toMatchInlineSnapshot(
      `"b5cec3dd1f8a73feea28e518a6d9d5fd03f54ce886c300170a1a13935df75a66"`,
    );
  });
});

describe("the rooms", () => {
  test("have doors that match the floor, sound enemies, and what their role promises", () => {
    const everyRoom = fc.property(plans, (plan) => {
      const rooms = roomsOf(plan);
      const levels = new Map(rooms.map(({ level }) => [level.id, level]));
      const levelById = (id) => levels.get(id) ?? findLevel(id, plan);
      for (const { level, role, floor, key, neighbours } of rooms) {
        const extraDoors = { start: ["back"], boss: ["onward"] }[role] ?? [];
        const doorIds = [...Object.keys(neighbours), ...extraDoors].map(
          (name) => `${level.id}:${name}`,
        );
        const isLast = role === "boss" && floor === 3;
        expect(parseLabyrinthRoomId(level.id)).toEqual({ floor, key });
        expect(level.doors.map(({ id }) => id).sort()).toEqual(doorIds.sort());
        expect(survey.oneWayDoors(level, levelById)).toEqual(isLast ? [`${level.id}:onward`] : []);
        expect([...survey.misplacedEnemies(level), ...survey.enemiesAtEntrances(level)]).toEqual(
          [],
        );
        expect(level.sealsUntilCleared).toBe(true);
        expect(level.enemies.length > 0).toBe(role === "fight" || role === "boss");
        expect(level.enemies.filter(({ boss }) => boss)).toHaveLength(role === "boss" ? 1 : 0);
        expect(level.stalls).toHaveLength(role === "shop" ? 5 : 0);
      }
    });
    fc.assert(everyRoom, { numRuns: 12, seed: 2 });
  });

  test("lead from Level 1 through three bosses and back to Level 1", () => {
    const plan = usual("minos");
    const doorOf = (id, name) =>
      findLevel(id, plan).doors.find((door) => door.id === `${id}:${name}`);
    let door = doorOf("level1", "to-labyrinth");
    for (const floor of FLOORS) {
      expect(door.toLevel).toBe(`labyrinth-${floor}-0_0`);
      expect(levelNameOf(door.toLevel)).toBe(`Labyrinth - Floor ${floor}`);
      door = doorOf(labyrinthRoomId(floor, floorLayout(plan, floor).bossKey), "onward");
    }
    expect(door).toMatchObject({ toLevel: "level1", toDoor: "level1:to-labyrinth" });
  });

  test("of a usual maze never repeat a fight or a boss's arena", () => {
    const arenas = roomsOf(usual("minos")).filter(({ level }) => level.enemies.length > 0);
    expect(new Set(arenas.map(({ level }) => level.grid.tiles.join("")))).toHaveLength(18);
  });

  test.each([
    "labyrinth-0-0_0",
    "labyrinth-4-0_0",
    "labyrinth-1-99_99",
    "labyrinth-1-00_0",
    "labyrinth-1",
  ])("do not include %s", (id) => expect(findLevel(id, usual("minos"))).toBeUndefined());
});

/** A template with every door open and every post manned by the largest enemy it can get. */
function fullyFurnished(name, rows) {
  const enemies = { aB: "cyclops", bcpq: "skeleton", yz: "harpy" };
  const markerFor = (glyph) => {
    const name = `marker-${glyph.charCodeAt(0)}`;
    const enemy = Object.entries(enemies).find(([glyphs]) => glyphs.includes(glyph))?.[1];
    if (enemy) return { enemy, name, boss: glyph === "B" };
    if ("NESWX".includes(glyph)) return { door: name };
    return "LM".includes(glyph) ? { loot: name } : { stall: name };
  };
  const glyphs = rows.join("").match(TEMPLATE_MARKERS);
  const legend = Object.fromEntries(glyphs.map((glyph) => [glyph, markerFor(glyph)]));
  const arena = { columns: [0, rows[0].length - 1], rows: [0, rows.length - 1] };
  return parseLevel({ id: name, name, region: "labyrinth", arena, rows, legend });
}

const templates = Object.values(TEMPLATES)
  .flatMap(Object.entries)
  .flatMap(([name, rows]) => [
    [name, rows],
    [`${name}-mirrored`, mirrored(rows)],
  ]);

test.each(templates)("the %s room can be crossed every way, with no hard leap", (name, rows) => {
  const level = fullyFurnished(name, rows);
  const door = (glyph) => level.doors.find(({ id }) => id.endsWith(`-${glyph.charCodeAt(0)}`));
  expect(door("W").x).toBeLessThan(door("E").x);
  expect(door("N").y).toBeLessThan(door("S").y);
  expect(survey.unreachable(level)).toEqual([]);
  expect(survey.traps(level)).toEqual([]);
  expect(survey.inescapableHazards(level)).toEqual([]);
  expect(survey.onlyForExperts(level)).toEqual([]);
  expect(survey.misplacedEnemies(level)).toEqual([]);
  expect(survey.enemiesAtEntrances(level)).toEqual([]);
});

test("a new template changes no saved Labyrinth, and must be given an edition to be dealt", () => {
  const tilesOf = () =>
    roomsOf({ ...usual("knossos"), edition: 1 }).map(({ level }) => level.grid.tiles.join(""));
  const undealt = () =>
    Object.entries(TEMPLATES).flatMap(([role, templates]) =>
      Object.keys(templates).filter((name) => !EDITIONS.some((each) => each[role].includes(name))),
    );
  const before = tilesOf();
  expect(undealt()).toEqual([]);
  TEMPLATES.fight.annex = TEMPLATES.fight.well;
  const after = [tilesOf(), undealt()];
  delete TEMPLATES.fight.annex;
  expect(after).toEqual([before, ["annex"]]);
});
