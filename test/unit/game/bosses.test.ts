import { describe, expect, test } from "vitest";
import { hurtCreature } from "../../../server/game/combat/hurtCreature.ts";
import { Doing } from "../../../server/game/creatures/creature.ts";
import { ascentSave } from "../../../server/game/save.ts";
import { BOSSES } from "../../../shared/content/climb.ts";
import * as bossKinds from "../../../shared/content/enemies/bosses.ts";
import { isInArena } from "../../../shared/movement/arena.ts";
import { ALL_BUTTONS, Button } from "../../../shared/movement/buttons.ts";
import { standingIn, TILE } from "../../../shared/movement/units.ts";
import { randomFrom } from "../../../shared/random.ts";
import {
  act,
  expectRefused,
  give,
  goTo,
  hit,
  newDocument,
  open,
  reload,
  run,
  runUntil,
  silence,
  slay,
  stand,
  start,
} from "./playground.ts";

const HOUND = "nether-hounds-den:boss";

/** Everyone stands by the boss, with no other enemy about and no protection left. */
function fight(id = HOUND, members = ["ann"], settings = {}) {
  const scene = start(settings, members);
  const { level } = BOSSES.find(({ spawn }) => spawn.id === id);
  scene.world.killedEnemyIds = new Set(
    level.enemies.filter(({ boss }) => !boss).map((each) => each.id),
  );
  for (const member of members) goTo(scene.game, id, member);
  run(scene.game, 1);
  for (const hero of scene.world.online) hero.protectedSteps = 0;
  const { boss } = scene.ann.stage;
  /** Returns what the boss lost by it. */
  function strike(damage, by = scene.ann) {
    const { health } = boss;
    hurtCreature(boss, damage, 0, by, scene.world);
    return health - boss.health;
  }
  return { ...scene, boss, strike };
}

const stepOutside = (hero) => stand(hero, standingIn(30, 20));
const marksOf = ({ stage }) => stage.shots.filter(({ facts }) => facts.mark);

describe("an arena", () => {
  test.each(BOSSES.map(({ spawn }) => spawn.id))(
    "of %s holds a hero whatever they press, until the boss falls",
    (id) => {
      const { game, ann, boss } = fight(id);
      const random = randomFrom(id);
      for (let turn = 0; turn < 150; turn++) {
        ann.protectedSteps = 99;
        const side = turn % 60 < 30 ? Button.left : Button.right;
        run(game, 12, (random.int(0, ALL_BUTTONS) & (Button.attack - 1) & ~3) | side);
        expect([
          isInArena(ann.stage.level.grid, ann.body),
          isInArena(ann.stage.level.grid, boss),
        ]).toEqual([true, true]);
      }
      slay(game, boss);
      expect(ann.body.penned).toBe(0);
    },
  );

  test("counts only the heroes who are inside and heard from", () => {
    const { game, bob, strike } = fight(HOUND, ["ann", "bob"]);
    expect(strike(100)).toBe(20);
    stepOutside(bob);
    expect([strike(100), strike(100, bob)]).toEqual([40, 0]);
    goTo(game, HOUND, "bob");
    run(game, 1);
    silence(game, "bob");
    expect(strike(100)).toBe(40);
  });

  test("lets nobody leave for a friend, and one who comes to its threshold gains no protection", () => {
    const { game, bob } = fight(HOUND, ["ann", "bob"]);
    stepOutside(bob);
    expectRefused(game, { type: "goToFriend", memberId: "bob" }, /arena is sealed/);
    act(game, { type: "goToFriend", memberId: "ann" }, "bob");
    expect([bob.body.penned, bob.protectedSteps]).toEqual([0, 0]);
  });

  test("leaves one who waits outside unhurt", () => {
    const { game, ann, bob } = fight(HOUND, ["ann", "bob"]);
    stepOutside(bob);
    runUntil(game, () => ann.health < 50);
    expect(bob.health).toBe(100);
  });

  test("resets when the last hero in it dies, and not before", () => {
    const { game, ann, boss, strike } = fight(HOUND, ["ann", "bob"]);
    runUntil(game, () => marksOf(ann).length > 0);
    strike(9999);
    hit(game, 999, "bob");
    expect(boss).toMatchObject({ health: 1300, phase: 1 });
    hit(game, 999);
    run(game, 2);
    expect(boss).toMatchObject({ health: 1950, phase: 0, doing: Doing.rest });
    expect(ann.stage.shots).toEqual([]);
  });

  test("waits as it was for a hero who is offline, while a friend plays on outside", () => {
    const { game, ann, bob, boss, strike } = fight(HOUND, ["ann", "bob"]);
    stepOutside(bob);
    strike(100);
    runUntil(game, () => marksOf(ann).length > 0);
    game.leave("ann");
    const loaded = reload(game).game;
    run(loaded, 300, 0, "bob");
    loaded.join("ann");
    expect(loaded.character("ann")).toMatchObject({
      body: { penned: 1 },
      stage: { boss: { health: boss.health } },
    });
  });

  test("is saved in mid-fury, with its marks", () => {
    const { game, ann, strike } = fight("level3:boss");
    strike(9999);
    runUntil(game, () => marksOf(ann).length > 0);
    const loaded = reload(game);
    for (const each of [game, loaded.game]) run(each, 200);
    expect(ann.health).toBeLessThan(100);
    expect(loaded.game.capture()).toEqual(game.capture());
  });
});

describe("a boss", () => {
  test.each(Object.values(bossKinds).map((kind) => [kind.name, kind]))(
    "%s has phases, and from the first a move that reaches any place",
    (_name, kind) => {
      expect(kind.phasesAtPercent.length).toBeGreaterThanOrEqual(2);
      expect(kind.moves[0]).toMatchObject({ pattern: "under", range: Infinity, fromPhase: 0 });
    },
  );

  test("is another in every arena", () => {
    expect(new Set(BOSSES.map(({ spawn }) => spawn.kind)).size).toBe(BOSSES.length);
  });

  test("stops at each phase, cannot be hurt in its fury, and is wide open after it", () => {
    const { game, ann, boss, strike } = fight();
    ann.protectedSteps = 9999;
    expect([strike(10), strike(9999), strike(9999)]).toEqual([4, 646, 0]);
    expect(runUntil(game, () => boss.doing === Doing.recover)).toBeGreaterThan(300);
    expect(strike(10)).toBe(10);
  });

  test.each([
    ["NORMAL", 54],
    ["EASY", 68],
  ])("on %s marks the place %i steps before the blow", (difficulty, steps) => {
    const { game, ann } = fight(HOUND, ["ann"], { difficulty });
    runUntil(game, () => marksOf(ann).length > 0);
    expect(marksOf(ann)).toMatchObject([{ x: ann.body.x, y: ann.body.y }]);
    expect(runUntil(game, () => ann.health < 100)).toBe(steps - 1);
  });

  test("misses one who steps off the mark", () => {
    const { game, ann } = fight();
    runUntil(game, () => marksOf(ann).length > 0);
    run(game, 30, Button.left);
    runUntil(game, () => marksOf(ann).length === 0);
    expect(ann.health).toBe(100);
  });

  test.each(["SHIELD", "BALLISTIC_SHIELD"])(
    "gets half its blow through a %s, which stops any other",
    (kind) => {
      const { game, ann, boss } = fight();
      give(game, { kind });
      act(game, { type: "raiseShield" });
      hit(game, 20);
      hit(game, 20, "ann", boss);
      expect(ann.health).toBe(90);
    },
  );
});

test("a dash passes through a blow", () => {
  const { game, ann, boss } = fight();
  run(game, 3, Button.dash);
  hit(game, 20, "ann", boss);
  expect(ann.health).toBe(100);
  run(game, 12);
  hit(game, 20, "ann", boss);
  expect(ann.health).toBe(80);
});

test("rejoining gives back the protection that was left, and no more", () => {
  const { game } = start();
  const afterRejoin = (steps) => {
    run(game, steps);
    game.leave("ann");
    game.join("ann");
    return game.character("ann").protectedSteps;
  };
  expect([afterRejoin(100), afterRejoin(100)]).toEqual([20, 0]);
});

describe("the climb", () => {
  const exit = { type: "enterDoor", id: "level1:to-level2" };

  test.each([
    ["EASY", 1],
    ["NORMAL", 2],
    ["HARD", 3],
  ])("on %s opens Level 1's exit after %i side bosses", (difficulty, count) => {
    const { game, ann } = start({ difficulty });
    const bosses = BOSSES.filter(({ level }) => level.rank === 1).slice(0, count);
    bosses.forEach(({ spawn }, fallen) => {
      goTo(game, exit.id);
      expectRefused(game, exit, new RegExp(`${count - fallen} more side boss`));
      goTo(game, spawn.id);
      slay(game, ann.stage.boss);
    });
    goTo(game, exit.id);
    act(game, exit);
  });

  test("has tougher enemies at each rank, and on each floor of the Labyrinth", () => {
    const { game, ann } = start();
    const healthIn = (level) => {
      act(game, { type: "tp", level });
      return ann.stage.creatures.find(({ kind }) => kind.id === "skeleton").health;
    };
    expect(["level1", "olympus-outer-guard", "level3"].map(healthIn)).toEqual([45, 68, 90]);
    const floors = [1, 2, 3].map((floor) => {
      act(game, { type: "tp", level: `labyrinth-${floor}-0_0` });
      return ann.stage.level.rank;
    });
    expect(floors).toEqual([1, 2, 3]);
  });

  test("makes an enemy tougher for each friend who is near it", () => {
    const { game, ann, world } = start({}, ["ann", "bob"]);
    const enemy = ann.stage.creatures.find(({ id }) => id === "level1:gatekeeper");
    hurtCreature(enemy, 16, 0, ann, world);
    goTo(game, enemy.id, "bob");
    hurtCreature(enemy, 16, 0, ann, world);
    expect(enemy.maxHealth - enemy.health).toBe(16 + 9);
  });
});

describe("a game of format 1", () => {
  const openOld = (world, ann) =>
    open(
      ascentSave.migrate({ world: { ...newDocument().world, ...world }, characters: { ann } }, 1),
    );

  test("whose hero ran past every boss can go down and up again", () => {
    const { game, notes } = openOld({}, { level: "level3", passageDone: true });
    for (const id of [
      "level3:to-level2",
      "level2:to-level1",
      "level1:to-level2",
      "level2:to-level3",
    ]) {
      goTo(game, id);
      act(game, { type: "enterDoor", id });
    }
    expect(notes).toEqual([]);
  });

  test.each([
    ["level3", 3600, 88],
    ["olympus-cyclops-forge", 3240, 22],
    ["olympus-centaur-pavilion", 1980, 24],
  ])("keeps the boss of %s at its %i health, inside its arena", (id, health, x) => {
    const { level, spawn } = BOSSES.find((boss) => boss.level.id === id);
    const mind = [4, 5, 2, 1, 0, 0, 0, 0, 0, 0, 0];
    const creatures = [{ id: spawn.id, health, x, y: spawn.y / TILE, phase: 0, mind }];
    const { ann, notes } = openOld({ fights: [{ level: id, creatures }] }, { level: id });
    const { boss } = ann.stage;
    expect([notes, boss.health, isInArena(level.grid, boss)]).toEqual([[], health, true]);
  });
});
