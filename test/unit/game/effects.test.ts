import { describe, expect, test } from "vitest";
import { attackIntervalOf } from "../../../server/game/combat/attacks.ts";
import { PERK_IDS } from "../../../shared/content/ids.ts";
import { Button } from "../../../shared/movement/buttons.ts";
import {
  act,
  drink,
  enemiesOf,
  expectRefused,
  give,
  hit,
  openWith,
  reload,
  run,
  savedAnn,
  silence,
  slay,
  start,
} from "./playground.ts";

const rich = (more = {}, world = {}) => openWith({ gold: 1000, ...more }, world);
const buy = (game, id) => act(game, { type: "buyUpgrade", id });
const withPerk = (id) => openWith({ perks: [{ id, unlocked: true, active: true }] });

describe.each([
  ["SHIELD", "shieldHeld", "shieldRemainingMillis"],
  ["BALLISTIC_SHIELD", "ballisticShieldHeld", "ballisticShieldRemainingMillis"],
])("a %s", (kind, held, remaining) => {
  test("is saved held and raised at once, and runs for just the time it had left", () => {
    const first = start().game;
    give(first, { kind });
    act(first, { type: "raiseShield" });
    give(first, { kind });
    expectRefused(first, { type: "raiseShield" }, /already up/);
    run(first, 1548);
    expect(savedAnn(first).shields).toMatchObject({ [held]: true, [remaining]: 4200 });

    const { game, ann } = reload(first);
    run(game, 251);
    hit(game, 30);
    expect(ann.health).toBe(100);
    run(game, 1);
    hit(game, 30);
    expect(ann.health).toBe(70);
    act(game, { type: "raiseShield" });
  });
});

test("the ballistic shield is raised first, returns a quarter of a hit, and earns the kill", () => {
  const { game, ann } = start();
  give(game, { kind: "SHIELD" });
  give(game, { kind: "BALLISTIC_SHIELD" });
  act(game, { type: "raiseShield" });
  const [enemy] = enemiesOf(ann);
  hit(game, 20, "ann", enemy);
  expect([ann.shieldHeld, enemy.maxHealth - enemy.health]).toEqual([true, 5]);
  hit(game, 400, "ann", enemy);
  expect(ann.score).toBe(enemy.kind.score);
});

describe("an upgrade", () => {
  test("bought again gains a tier; its seconds add up and its kills are replaced", () => {
    const { game, ann } = rich();
    for (const id of ["player_speed", "player_speed", "sword_damage", "sword_damage"])
      buy(game, id);
    expect(savedAnn(game).upgrades).toEqual([
      { id: "player_speed", tier: 2, remainingSeconds: 60, remainingKills: 0 },
      { id: "sword_damage", tier: 2, remainingSeconds: 0, remainingKills: 10 },
    ]);
    expect([ann.gold, ann.body.speedPercent, ann.stats.attack]).toEqual([860, 130, 20]);
  });

  test("that was loaded works, and ends by its time or its kills", () => {
    const upgrades = [
      { id: "endurance", tier: 3, remainingSeconds: 1 },
      { id: "attack_speed", tier: 3, remainingKills: 2 },
    ];
    const { game, ann } = openWith({ upgrades });
    run(game, 59);
    slay(game, enemiesOf(ann)[0]);
    expect([ann.body.refillPercent, attackIntervalOf(ann)]).toEqual([250, 12]);
    run(game, 1);
    slay(game, enemiesOf(ann)[0]);
    expect([ann.body.refillPercent, attackIntervalOf(ann), ann.upgrades]).toEqual([100, 24, []]);
  });

  test("with an unknown id, no tier or nothing left is skipped", () => {
    const upgrades = [
      { id: "wings", tier: 1, remainingSeconds: 5 },
      { id: "endurance", tier: 0, remainingSeconds: 5 },
      { id: "sword_damage", tier: 1, remainingSeconds: 5 },
    ];
    const { ann, notes } = openWith({ upgrades });
    expect([ann.upgrades, notes.length]).toEqual([[], 3]);
  });

  test("Shield Durability absorbs only the hits that it had left", () => {
    const first = rich().game;
    buy(first, "shield_durability");
    hit(first, 10);
    const { game, ann } = reload(first);
    for (let count = 0; count < 3; count++) hit(game, 10);
    expect(ann.health).toBe(90);
  });

  test("Regen on Kill heals more on Hard", () => {
    const { game, ann } = rich({ health: 50 }, { difficulty: "HARD" });
    buy(game, "regen_on_kill");
    slay(game, enemiesOf(ann)[0]);
    expect(ann.health).toBe(58);
  });

  test("that ends before a potion leaves no bonus behind", () => {
    const { game, ann } = openWith({
      upgrades: [{ id: "player_speed", tier: 3, remainingSeconds: 1 }],
      buffs: [{ stat: "SPEED", magnitude: 1.5, remainingSeconds: 2 }],
    });
    const speeds = [0, 60, 60].map((steps) => {
      run(game, steps);
      return ann.body.speedPercent;
    });
    expect(speeds).toEqual([225, 150, 100]);
  });
});

describe("a potion", () => {
  test("replaces an equal or weaker one, and is kept if it is the weaker", () => {
    const { game, ann } = start();
    drink(game, { kind: "RESISTANCE" });
    run(game, 100);
    drink(game, { kind: "RESISTANCE", tier: 2 });
    expectRefused(game, { type: "useSlot", slot: give(game, { kind: "RESISTANCE" }) }, /stronger/);
    expect(savedAnn(game).buffs).toEqual([
      { stat: "RESISTANCE", magnitude: 0.4, remainingSeconds: 20 },
    ]);
    hit(game, 50);
    expect(ann.health).toBe(80);
  });

  test("that would change nothing, or do harm, is not loaded", () => {
    const buffs = [1, 0, -2, 0.5].map((magnitude) => ({
      stat: "DAMAGE",
      magnitude,
      remainingSeconds: 5,
    }));
    expect(openWith({ buffs }).ann.buffs).toEqual([]);
  });

  test("of regeneration heals as much with a load inside every tick as without", () => {
    let { game } = openWith({ health: 10 });
    drink(game, { kind: "REGENERATION", tier: 2 });
    for (let load = 0; load < 14; load++) {
      run(game, 37);
      game = reload(game).game;
    }
    expect(savedAnn(game)).toMatchObject({ health: 90, regeneration: { regenHealPerTick: 0 } });
  });

  test("does not run out while its player is silent", () => {
    const { game } = start();
    drink(game, { kind: "DAMAGE_BUFF" });
    silence(game);
    run(game, 2000);
    expect(savedAnn(game).buffs[0].remainingSeconds).toBe(20);
  });
});

test("an upgrade stone raises the last weapon held, which stays a starting weapon", () => {
  const { game, ann } = start();
  act(game, { type: "useSlot", slot: 2 });
  const slot = give(game, { kind: "UPGRADE_STONE", quantity: 3 });
  act(game, { type: "useSlot", slot });
  act(game, { type: "useSlot", slot });
  expectRefused(game, { type: "useSlot", slot }, /highest tier/);
  expect(ann.slots[1]).toMatchObject({ kind: "BOW", tier: 3, starter: true });
});

test("a load does not reset a cooldown", () => {
  const { game } = start();
  run(game, 1, Button.area);
  run(game, 60);
  expect(savedAnn(reload(game).game).cooldowns.areaSeconds).toBe(4);
});

describe("perks", () => {
  test("unlock by deeds, and work only once chosen on the death screen", () => {
    const { game, ann } = start();
    for (const enemy of enemiesOf(ann).slice(0, 10)) slay(game, enemy);
    expect(savedAnn(game).perks).toContainEqual({
      id: "thickSkin",
      progress: 10,
      unlocked: true,
      active: false,
    });
    expect(ann.stats.maxHealth).toBe(100);
    hit(game, 999);
    expectRefused(game, { type: "tryAgain", perks: ["snatcher"] }, /not unlocked/);
    act(game, { type: "tryAgain", perks: ["thickSkin"] });
    expect(reload(game).ann.health).toBe(150);
  });

  test("are never more than two active, whether chosen or loaded", () => {
    const { game, ann, notes } = openWith({
      health: 0,
      perks: PERK_IDS.map((id) => ({ id, unlocked: true, active: true })),
    });
    expect([ann.perks.map(({ active }) => active), notes.length]).toEqual([
      [true, true, false, false],
      2,
    ]);
    expectRefused(game, { type: "tryAgain", perks: PERK_IDS.slice(0, 3) }, /At most 2/);
  });

  test("that are unknown, locked or missing from a save are not active", () => {
    const { ann } = openWith({
      perks: [
        { id: "flight", active: true },
        { id: "snatcher", progress: -5, active: true },
      ],
    });
    expect(ann.perks).toEqual(
      PERK_IDS.map((id) => ({ id, progress: 0, unlocked: false, active: false })),
    );
  });

  test("Shield Enhancement adds ten seconds", () => {
    const { game } = withPerk("shieldMaster");
    give(game, { kind: "SHIELD" });
    act(game, { type: "raiseShield" });
    expect(savedAnn(game).shields.shieldRemainingMillis).toBe(40_000);
  });

  test("Loot Drop adds one drop to a kill", () => {
    const [plain, snatching] = [start(), withPerk("snatcher")].map(({ game, ann, world }) => {
      slay(game, enemiesOf(ann)[0]);
      return world.droppedLoot.length;
    });
    expect(snatching).toBe(plain + 1);
  });
});
