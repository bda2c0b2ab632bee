import { describe, expect, test } from "vitest";
import { routeMapOf } from "../../../client/bot/navigation/index.ts";
import { thresholdsOf } from "../../../server/game/party/thresholds.ts";
import { ENEMIES } from "../../../shared/content/enemies/index.ts";
import { MAP_SIZES, NPC_KINDS, TUTORIAL_STEPS } from "../../../shared/content/ids.ts";
import {
  FIRST_LEVEL,
  findLevel,
  LEVELS,
  levelNameOf,
} from "../../../shared/content/levels/index.ts";
import { stepsIn } from "../../../shared/movement/units.ts";
import * as survey from "./surveys.ts";

const levelById = (id) => findLevel(id, { seed: "thread", mapSize: MAP_SIZES.usual });
const everyOne = (list) => LEVELS.flatMap((level) => level[list]);

describe.each(LEVELS.map((level) => [level.id, level]))("%s", (id, level) => {
  test("is found by its id, and each of its doors leads both ways", () => {
    expect(levelById(id)).toBe(level);
    expect(levelNameOf(id)).toBe(level.name);
    expect(survey.oneWayDoors(level, levelById)).toEqual([]);
  });

  test("has known enemies, which fit where they stand and keep clear of its entrances", () => {
    expect(level.enemies.filter(({ kind }) => !ENEMIES.has(kind))).toEqual([]);
    expect(survey.misplacedEnemies(level)).toEqual([]);
    expect(survey.enemiesAtEntrances(level)).toEqual([]);
  });

  test("has more loot spots than the seed fills, and a shrine", () => {
    expect(level.lootSpots.length).toBeGreaterThanOrEqual(12);
    expect(level.shrines).not.toEqual([]);
  });

  test("lets a hero get to everything from every entrance, and out of anywhere", () => {
    expect(survey.unreachable(level)).toEqual([]);
    expect(survey.traps(level)).toEqual([]);
    expect(survey.inescapableHazards(level)).toEqual([]);
  });

  test("needs no hard leap on the way to a door, shrine, NPC or boss", () => {
    expect(survey.onlyForExperts(level)).toEqual([]);
  });

  test("can be walked from the spawn to every marker, and back from every door", () => {
    const fails = (from, to) => survey.travel(level.grid, from, to) === undefined;
    expect(survey.destinationsOf(level).filter((goal) => fails(level.spawn, goal))).toEqual([]);
    expect(level.doors.filter((door) => fails(door, level.spawn))).toEqual([]);
  });
});

describe.each(LEVELS.filter(({ grid }) => grid.arena))("the arena of $id", (level) => {
  test("is a short way from each threshold, or else from a shrine, with a way back", () => {
    const map = routeMapOf(level.grid);
    const boss = level.enemies.find((enemy) => enemy.boss);
    const thresholds = [...thresholdsOf(level.grid)];
    for (const spot of thresholds.length > 0 ? thresholds : level.shrines) {
      expect(map.stepsBetween(spot, boss)).toBeLessThan(stepsIn(4));
      expect(map.canReach(spot, level.doors[0])).toBe(true);
    }
  });
});

describe("the world", () => {
  test("has every level joined to the first", () => {
    const reached = new Set([FIRST_LEVEL]);
    for (const id of reached) for (const door of levelById(id).doors) reached.add(door.toLevel);
    expect(LEVELS.map(({ id }) => id).filter((id) => !reached.has(id))).toEqual([]);
  });

  test("uses at least ten kinds of enemy, and each NPC and fixed tortoise once", () => {
    expect(new Set(everyOne("enemies").map(({ kind }) => kind)).size).toBeGreaterThanOrEqual(10);
    expect(
      everyOne("npcs")
        .map(({ kind }) => kind)
        .sort(),
    ).toEqual([...NPC_KINDS].sort());
    expect(everyOne("tortoises").map(({ id }) => id)).toEqual(["level1_a", "level2_a"]);
  });

  test.each([
    ["level1", "Level 1 - Out of the Underworld", undefined, 4],
    ["level2", "Level 2 - Climb Mount Olympus", undefined, 4],
    ["level3", "Level 3 - Zeus's Palace", "zeus", 2],
    ["nether-hounds-den", "Hound's Den", "cerberus", 1],
    ["nether-gorgon-gallery", "Gorgon's Gallery", "queen-medusa", 1],
    ["nether-minotaur-labyrinth", "Minotaur's Labyrinth", "asterion", 1],
    ["nether-shades-barracks", "Shades' Barracks", "shade-general", 1],
    ["olympus-cyclops-forge", "Cyclops Forge", "brontes", 1],
    ["olympus-centaur-pavilion", "Centaur Pavilion", "nessus", 1],
    ["olympus-outer-guard", "Zeus's Outer Guard", "stheno", 1],
    ["olympus-thunder-hall", "Zeus's Thunder Hall", "euryale", 1],
  ])("keeps the name, boss and tortoise spots that saves know %s by", (id, name, boss, spots) => {
    const level = levelById(id);
    const bosses = level.enemies.filter((enemy) => enemy.boss);
    expect(level.name).toBe(name);
    expect(bosses).toMatchObject(boss ? [{ id: `${id}:boss`, kind: boss }] : []);
    expect(level.tortoiseSpots).toHaveLength(spots);
  });

  test("has no level for an unknown id", () => {
    expect(levelById("level9")).toBeUndefined();
    expect(levelNameOf("level9")).toBe("level9");
  });
});

describe("a new player", () => {
  const level = levelById(FIRST_LEVEL);

  test("meets the prompts in the tutorial's order, apart from the one beside Hermes", () => {
    const onTheWay = (step) => step !== "talk";
    const steps = level.prompts.toSorted((a, b) => a.x - b.x).map(({ step }) => step);
    expect(steps).toContain("talk");
    expect(steps.filter(onTheWay)).toEqual(TUTORIAL_STEPS.filter(onTheWay));
  });

  test.each([
    ["level1:hermes", 2],
    ["level1:ferry-steps", 3],
    ["level1:first-shade", 7],
    ["level1:to-nether-hounds-den", 20],
    ["level1:to-labyrinth", 20],
  ])("gets to %s within %i seconds of play", (id, seconds) => {
    const goal = survey.destinationsOf(level).find((spot) => spot.id === id);
    expect(survey.travel(level.grid, level.spawn, goal)).toBeLessThan(stepsIn(seconds));
  });
});
