import { describe, expect, test } from "vitest";
import { hurtCreature } from "../../../server/game/combat/hurtCreature.ts";
import { Doing } from "../../../server/game/creatures/creature.ts";
import { travel } from "../../../server/game/travel/stages.ts";
import { ENEMIES } from "../../../shared/content/enemies/index.ts";
import { PET_NAMES } from "../../../shared/content/ids.ts";
import { Button } from "../../../shared/movement/buttons.ts";
import { Tile } from "../../../shared/movement/grid.ts";
import { standingIn, TILE } from "../../../shared/movement/units.ts";
import {
  act,
  drink,
  expectRefused,
  give,
  openWith,
  run,
  runUntil,
  silence,
  stand,
} from "./playground.ts";

const WIDTH = 80;
const FLOOR_ROW = 14;
const HERO_COLUMN = 20;

/** A flat hall, with Ann facing right and each enemy so many tiles in front of her. */
function arena(
  enemies,
  { character = {}, difficulty = "NORMAL", boss = false, shape = () => {} } = {},
) {
  const scene = openWith(character, { difficulty });
  const tiles = new Uint8Array(WIDTH * 16).fill(Tile.solid, (FLOOR_ROW + 1) * WIDTH);
  shape((tilesAhead, row, tile) =>
    tiles.fill(
      tile,
      row * WIDTH + HERO_COLUMN + tilesAhead,
      row * WIDTH + HERO_COLUMN + tilesAhead + 1,
    ),
  );
  const spawn = standingIn(HERO_COLUMN, FLOOR_ROW);
  const level = {
    ...scene.ann.stage.level,
    ...Object.fromEntries(
      ["doors", "npcs", "shrines", "lootSpots", "tortoises"].map((list) => [list, []]),
    ),
    id: "arena",
    grid: {
      width: WIDTH,
      height: 16,
      tiles,
      arena: { left: 0, right: WIDTH * TILE, top: 0, bottom: 16 * TILE },
    },
    spawn,
    enemies: enemies.map(([kind, ahead], index) => ({
      id: `arena:${index}`,
      kind,
      boss,
      x: spawn.x + ahead * TILE,
      y: spawn.y,
    })),
  };
  travel(scene.ann, level, spawn, scene.world);
  scene.ann.protectedSteps = 0;
  return { ...scene, enemy: scene.ann.stage.creatures[0] };
}

/** Enemies that stand still, as targets. */
function range(enemies, options) {
  const scene = arena(enemies, options);
  scene.ann.stage.frozenSteps = 9999;
  run(scene.game, 8);
  return {
    ...scene,
    damage: () => scene.ann.stage.creatures.map(({ health, maxHealth }) => maxHealth - health),
  };
}

/** Stands and takes it. Returns the moves that were made, and how long the shortest warning was. */
function endure({ game, ann, enemy }, steps, keptTilesAway = 0) {
  const seen = {
    moves: new Set(),
    shots: new Set(),
    damage: 0,
    warningSteps: Infinity,
    longestStun: 0,
  };
  let windup = 0;
  for (let step = 0; step < steps; step++) {
    if (keptTilesAway && enemy.doing === Doing.recover) {
      const side = enemy.x > (WIDTH / 2) * TILE ? -1 : 1;
      stand(ann, { x: enemy.x + side * keptTilesAway * TILE, y: ann.safeY });
    }
    game.step();
    if (enemy.doing === Doing.attack && windup > 0) {
      seen.moves.add(enemy.kind.moves[enemy.move].name);
      seen.warningSteps = Math.min(seen.warningSteps, windup);
    }
    windup = enemy.doing === Doing.windup ? windup + 1 : 0;
    for (const { kind } of ann.stage.shots) seen.shots.add(kind);
    seen.damage += 100 - ann.health;
    seen.longestStun = Math.max(seen.longestStun, ann.body.stunSteps);
    ann.health = 100;
  }
  return seen;
}

describe("weapons", () => {
  test("a sword repeats while the button is held, and hits only in front", () => {
    const { game, damage } = range([
      ["cyclops", 2],
      ["cyclops", -2],
      ["cyclops", 5],
    ]);
    run(game, 49, Button.attack);
    expect(damage()).toEqual([60, 0, 0]);
  });

  test("a tap between two steps still attacks, once", () => {
    const { game, world, damage } = range([["cyclops", 2]]);
    run(game, 5);
    const step = world.clockStep;
    const changes = [Button.attack, 0].map((buttons, at) => ({ step: step - 1 + at, buttons }));
    const packet = { number: 1, viewLagSteps: 0, changes };
    game.tick([{ type: "input", memberId: "ann", packet, arrivalStep: step + 1 }]);
    run(game, 60);
    expect(damage()).toEqual([20]);
  });

  test.each([
    [{ kind: "AXE", tier: 2 }, 2, 50, 1],
    [{ kind: "BOW", tier: 3 }, 8, 36, 1],
    [{ kind: "DAGGER", tier: 2, quantity: 5 }, 6, 24, 4],
  ])("%j hits from %i tiles for %i", (weapon, tiles, expected, left) => {
    const { game, ann, damage } = range([["cyclops", tiles]]);
    act(game, { type: "useSlot", slot: give(game, weapon) });
    run(game, 1, Button.attack);
    run(game, 50);
    expect([damage(), ann.slots[ann.weaponSlot - 1].quantity]).toEqual([[expected], left]);
  });

  test("the special attack triples on the nearest, the area attack doubles on all around", () => {
    const { game, damage } = range([
      ["cyclops", 1],
      ["cyclops", 2],
      ["cyclops", -3],
      ["cyclops", 6],
    ]);
    run(game, 100, Button.special);
    expect(damage()).toEqual([60, 0, 0, 0]);
    run(game, 100, Button.area);
    expect(damage()).toEqual([100, 40, 40, 0]);
  });

  test("a potion multiplies an upgrade, and drinking it does not put the sword away", () => {
    const { game, damage } = range([["cyclops", 2]]);
    act(game, { type: "buyUpgrade", id: "sword_damage" });
    drink(game, { kind: "DAMAGE_BUFF", tier: 2 });
    run(game, 1, Button.attack);
    expect(damage()).toEqual([50]);
  });

  test("nothing is hit through a wall", () => {
    const shape = (put) => [12, 13, 14].map((row) => put(1, row, Tile.solid));
    const { game, damage } = range([["skeleton", 2]], { shape });
    act(game, { type: "useSlot", slot: 2 });
    run(game, 60, Button.attack | Button.area);
    expect(damage()).toEqual([0]);
  });

  test.each([
    [0, 0],
    [12, 20],
  ])("with %i steps of lag, a swing at where the enemy just was deals %i", (lag, expected) => {
    const { game, enemy, damage } = range([["cyclops", 2]]);
    enemy.x += 3 * TILE;
    game.viewLagSteps = lag;
    run(game, 1, Button.attack);
    expect(damage()).toEqual([expected]);
  });

  test.each(PET_NAMES)("the %s shoots only the enemy that its owner last hit", (name) => {
    const character = { pets: { ownedPetNames: [name], activePetName: name } };
    const { game, ann, world, enemy, damage } = range(
      [
        ["cyclops", 6],
        ["cyclops", -4],
      ],
      { character },
    );
    run(game, 100);
    expect(damage()).toEqual([0, 0]);
    hurtCreature(enemy, 1, 0, ann, world);
    run(game, 200);
    expect(damage()[0]).toBeGreaterThan(15);
    expect(damage()[1]).toBe(0);
  });
});

describe("enemies", () => {
  test.each([
    ["skeleton", ["Lunge"], []],
    ["ranged-skeleton", ["Arrow"], ["arrow"]],
    ["harpy", ["Swoop"], []],
    ["ranged-harpy", ["Feathers"], ["feather"]],
    ["minotaur", ["Axe", "Charge", "Stamp"], ["shockwave"]],
    ["centaur", ["Arrow rain", "Charge", "Double shot"], ["arrow"]],
    ["cyclops", ["Club", "Laser", "Rock"], ["laser", "rock"]],
    ["medusa", ["Gaze", "Tail lash", "Venom"], ["gaze", "poison"]],
  ])(
    "a wounded %s uses %j, each after a warning, and hurts from near and far",
    (kind, moves, shots) => {
      const fights = [2, 7].map((tiles) => {
        const scene = arena([[kind, tiles]]);
        hurtCreature(scene.enemy, scene.enemy.health - 1, 0, scene.ann, scene.world);
        return endure(scene, 1200, tiles);
      });
      const all = (field) => [...new Set(fights.flatMap((seen) => [...seen[field]]))].sort();
      expect([all("moves"), all("shots")]).toEqual([moves, shots]);
      for (const { damage, warningSteps } of fights) {
        expect(damage).toBeGreaterThan(0);
        expect(warningSteps).toBeGreaterThanOrEqual(20);
      }
    },
  );

  test.each(
    [...ENEMIES.values()].flatMap(({ id, moves }) =>
      moves
        .filter(({ damage, isFury }) => damage > 0 && !isFury)
        .map((move) => [id, move.name, moves.indexOf(move)]),
    ),
  )("the %s's %s hits someone who stands still", (kind, _name, index) => {
    const { minRange, range: maxRange, damage, pattern, spacing } = ENEMIES.get(kind).moves[index];
    const distance = pattern === "march" ? 2 * spacing : (minRange + maxRange) / 2;
    const { game, ann, enemy } = arena([[kind, Math.min(8, distance / TILE)]]);
    enemy.phase = 2;
    enemy.cooldownSteps.fill(999)[index] = 0;
    runUntil(game, () => ann.health < 100, 200);
    expect(ann.health).toBe(100 - damage);
  });

  test("an arrow can be ducked, and a charge jumped", () => {
    const archer = arena([["ranged-skeleton", 7]]);
    run(archer.game, 400, Button.down);
    const bull = arena([["minotaur", 9]]);
    runUntil(
      bull.game,
      () => bull.enemy.doing === Doing.attack && bull.enemy.x - bull.ann.body.x < 5 * TILE,
    );
    run(bull.game, 50, Button.jump);
    expect([
      archer.ann.health,
      archer.ann.stage.shotsFired > 1,
      bull.ann.health,
      bull.enemy.x < bull.ann.body.x,
    ]).toEqual([100, true, 100, true]);
  });

  test("Medusa's gaze petrifies, Cerberus never moves, and an archer backs away", () => {
    expect(endure(arena([["medusa", 7]]), 200).longestStun).toBeGreaterThan(60);
    const [hound, archer] = ["cerberus", "ranged-skeleton"].map((kind) => {
      const scene = arena([[kind, 2]]);
      run(scene.game, 130, Button.down);
      return scene.enemy.x - scene.enemy.home.x;
    });
    expect([hound, archer > 0]).toEqual([0, true]);
  });

  test("a walker never follows over an edge", () => {
    const scene = arena([["minotaur", 9]], { shape: (put) => put(4, FLOOR_ROW + 1, Tile.empty) });
    expect(endure(scene, 600).damage).toBe(0);
    expect(scene.enemy.x - scene.enemy.kind.halfWidth).toBeGreaterThanOrEqual(
      (HERO_COLUMN + 5) * TILE,
    );
  });

  test("far ones sleep, and none goes for a silent player", () => {
    const scene = arena([
      ["skeleton", 2],
      ["skeleton", 40],
    ]);
    silence(scene.game);
    expect(endure(scene, 300).moves.size).toBe(0);
    expect(scene.ann.stage.creatures.map(({ awake }) => awake)).toEqual([true, false]);
  });

  test.each([
    ["EASY", 29, 5],
    ["NORMAL", 45, 8],
    ["HARD", 63, 12],
  ])("on %s a skeleton has %i health and hits for %i", (difficulty, health, damage) => {
    const { game, ann, enemy } = arena([["skeleton", 2]], { difficulty });
    runUntil(game, () => ann.health < 100);
    expect([enemy.health, 100 - ann.health]).toEqual([health, damage]);
  });

  test("Time Freeze stops them for five seconds, then recharges", () => {
    const scene = arena([["skeleton", 2]], {
      character: { perks: [{ id: "timeLord", unlocked: true, active: true }] },
    });
    act(scene.game, { type: "freezeTime" });
    expect(endure(scene, 300).damage).toBe(0);
    expect(endure(scene, 100).damage).toBeGreaterThan(0);
    expectRefused(scene.game, { type: "freezeTime" }, /recharging/);
  });
});
