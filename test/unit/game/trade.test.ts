import { describe, expect, test } from "vitest";
import { Button } from "../../../shared/movement/buttons.ts";
import { TILE } from "../../../shared/movement/units.ts";
import { LIMITS } from "../../../shared/protocol/limits.ts";
import {
  act,
  carried,
  enemiesOf,
  expectRefused,
  fillBag,
  give,
  goTo,
  hit,
  openWith,
  pickupsOf,
  reload,
  run,
  slay,
  start,
} from "./playground.ts";

function atHermes(gold) {
  const scene = openWith({ gold });
  goTo(scene.game, "level1:hermes");
  return scene;
}

const axeOf = (character) =>
  pickupsOf(character).find(({ item }) => item?.name === "Basic Axe (Tier 3)");

describe("Hermes", () => {
  test("sells each listing once to each hero, and it stays sold out", () => {
    const first = atHermes(50);
    act(first.game, { type: "buyItem", slot: 1 });
    expect([first.ann.gold, carried(first.ann)[3]]).toEqual([33, "1 Health Potion"]);
    const { game } = reload(first.game);
    game.join("bob");
    goTo(game, "level1:hermes", "bob");
    expectRefused(game, { type: "buyItem", slot: 1 }, /sold out/);
    act(game, { type: "buyItem", slot: 1 }, "bob");
  });

  test("pays for a whole stack", () => {
    const { game, ann } = atHermes(0);
    act(game, { type: "sell", slot: give(game, { kind: "HEALTH_POTION", tier: 2, quantity: 3 }) });
    expect([ann.gold, ann.slots[3]]).toEqual([60, undefined]);
  });

  test("sells a third pet, which joins the other two", () => {
    const { game, ann } = atHermes(90);
    for (const name of ["Bird", "Bat"]) act(game, { type: "buyPet", name });
    expectRefused(game, { type: "buyPet", name: "Bat" }, /already have/);
    act(game, { type: "choosePet", name: "Bird" });
    act(game, { type: "buyPet", name: "Spirit" });
    expect(ann).toMatchObject({ gold: 0, pets: ["Bird", "Bat", "Spirit"], activePet: "Spirit" });
  });

  test("spins the same prizes after a load, so loading again wins nothing", () => {
    const { game } = atHermes(2000);
    const loaded = reload(game).game;
    const prizesIn = (each) =>
      Array.from({ length: 20 }, () => act(each, { type: "spin", kind: "premium" }));
    const prizes = prizesIn(game);
    expect(prizesIn(loaded)).toEqual(prizes);
    expect(new Set(prizes).size).toBeGreaterThan(3);
  });
});

describe("a refusal gives its reason and changes nothing", () => {
  test.each([
    [{ type: "buyItem", slot: 1 }, /costs 17 gold, and you have 5/],
    [{ type: "buyItem", slot: 10 }, /sold out/],
    [{ type: "buyPet", name: "Bat" }, /costs 30/],
    [{ type: "buyUpgrade", id: "endurance" }, /costs 20/],
    [{ type: "spin", kind: "standard" }, /costs 20/],
    [{ type: "sell", slot: 1 }, /starting weapons/],
    [{ type: "sell", slot: 5 }, /empty/],
    [{ type: "drop", slot: 3, quantity: 1 }, /starting weapons/],
    [{ type: "drop", slot: 5 }, /empty/],
    [{ type: "drop", slot: 4, quantity: 2 }, /only 1/],
    [{ type: "useSlot", slot: 5 }, /empty/],
    [{ type: "useSlot", slot: 4 }, /full health/],
    [{ type: "choosePet", name: "Bird" }, /no Bird/],
    [{ type: "raiseShield" }, /no shield/],
    [{ type: "freezeTime" }, /needs the Time Freeze perk/],
    [{ type: "pickUp", id: "0" }, /out of reach/],
    [{ type: "pickUp", id: "__proto__" }, /no longer there/],
    [{ type: "talk", id: "level1:wizard" }, /out of reach/],
    [{ type: "talk", id: "level2:satyr" }, /nobody/],
    [{ type: "enterDoor", id: "level1:to-level2" }, /out of reach/],
    [{ type: "enterDoor", id: "level2:to-level3" }, /no such door/],
    [{ type: "buyFromStall", id: "level1:hermes" }, /out of reach/],
    [{ type: "tp", level: "atlantis" }, /no such level/],
    [{ type: "respawn" }, /cannot do that now/],
    [{ type: "tryAgain", perks: [] }, /cannot do that now/],
    [{ type: "leaveWinScreen" }, /cannot do that now/],
    [{ type: "endCutscene" }, /cannot do that now/],
    [{ type: "stopMarker", step: 0 }, /cannot do that now/],
  ])("%j", (action, reason) => {
    const { game } = atHermes(5);
    give(game, { kind: "HEALTH_POTION" });
    expectRefused(game, action, reason);
  });

  test.each([
    { type: "buyItem", slot: 1 },
    { type: "sell", slot: 4 },
    { type: "spin", kind: "standard" },
    { type: "buyPet", name: "Bird" },
  ])("%j away from Hermes", (action) => {
    const { game } = start();
    fillBag(game);
    expectRefused(game, action, /Hermes is out of reach/);
  });

  test("with a full bag, at the highest tier, or from a stranger", () => {
    const { game } = atHermes(500);
    fillBag(game);
    expectRefused(game, { type: "buyItem", slot: 1 }, /no room/);
    for (let tier = 0; tier < 2; tier++) act(game, { type: "buyUpgrade", id: "regen_on_kill" });
    expectRefused(game, { type: "buyUpgrade", id: "regen_on_kill" }, /highest tier/);
    expectRefused(game, { type: "raiseShield" }, /not in this game/, "eve");
  });

  test("for the second of two players who reach for one item", () => {
    const { game, ann, bob } = start({}, ["ann", "bob"]);
    act(game, { type: "drop", slot: give(game, { kind: "AXE", tier: 3 }) });
    const pickUp = { type: "pickUp", id: axeOf(ann).key };
    act(game, pickUp, "bob");
    expectRefused(game, pickUp, /no longer there/);
    expect([ann.slots[3], bob.slots[3].kind]).toEqual([undefined, "AXE"]);
  });
});

describe("an item on the ground", () => {
  test("is not taken back by whoever dropped it until they have stepped away, even after a load", () => {
    const first = start().game;
    act(first, { type: "drop", slot: give(first, { kind: "AXE", tier: 3 }) });
    const { game, ann } = reload(first);
    run(game, 60);
    expect(axeOf(ann)).toBeDefined();
    run(game, 20, Button.left);
    run(game, 30, Button.right);
    expect([axeOf(ann), ann.slots[3].kind]).toEqual([undefined, "AXE"]);
  });

  test("waits for a player with a full bag, and is taken as soon as there is room", () => {
    const { game, ann } = start({}, ["ann", "bob"]);
    give(game, { kind: "SPEED_BUFF" });
    fillBag(game);
    act(game, { type: "drop", slot: give(game, { kind: "AXE", tier: 3 }, "bob") }, "bob");
    run(game, 10);
    expect(axeOf(ann)).toBeDefined();
    act(game, { type: "useSlot", slot: 4 });
    run(game, 1);
    expect(ann.slots[3].kind).toBe("AXE");
  });

  test("that is dropped in mid-air lands on the last safe ground", () => {
    const { game, ann } = start();
    const { spawn } = ann.stage.level;
    run(game, 2);
    run(game, 15, Button.jump);
    act(game, { type: "drop", slot: give(game, { kind: "AXE", tier: 3 }) });
    expect(axeOf(ann)).toMatchObject(spawn);
  });

  test("from an enemy killed far above lands where its killer can stand", () => {
    const { game, ann, world } = start();
    const { spawn } = ann.stage.level;
    slay(
      game,
      enemiesOf(ann).find(({ y }) => Math.abs(y - spawn.y) > 12 * TILE),
    );
    expect([...world.droppedLoot][0]).toMatchObject(spawn);
  });

  function atTheLimit(character, world = {}) {
    const { x, y } = start().ann.stage.level.spawn;
    const coin = {
      level: "level1",
      x: x / TILE,
      y: y / TILE,
      item: { itemType: "CURRENCY", quantity: 1 },
    };
    return openWith(character, { ...world, droppedLoot: Array(LIMITS.groundItems).fill(coin) });
  }

  test("from a kill past the limit still lands, while its gold is paid at once", () => {
    const { game, ann, world } = atTheLimit({});
    game.command({ type: "settings", npcsCanBeHurt: true });
    slay(
      game,
      ann.stage.creatures.find(({ npc }) => npc === "wizard"),
    );
    expect([world.droppedLoot.length, ann.gold]).toEqual([2001, 51]);
    expect([...world.droppedLoot].at(-1).item.kind).toBe("REGENERATION");
  });

  test("past the limit is refused, but a death's and a boss's still land and nothing vanishes", () => {
    const { game, ann, world } = atTheLimit({ level: "nether-hounds-den" });
    expectRefused(game, { type: "drop", slot: give(game, { kind: "AXE" }) }, /limit of 2000/);
    slay(
      game,
      enemiesOf(ann).find(({ boss }) => !boss),
    );
    expect([world.droppedLoot.length, ann.gold]).toEqual([2000, 53]);
    slay(
      game,
      enemiesOf(ann).find(({ boss }) => boss),
    );
    hit(game, 999);
    expect(reload(game).world.droppedLoot.length).toBe(2005);
  });
});
