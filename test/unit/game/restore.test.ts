import { describe, expect, test } from "vitest";
import { emptyDocument } from "../../../server/durable/sections/index.ts";
import { ascentSave, restartDocument } from "../../../server/game/save.ts";
import { SECTIONS } from "../../../server/game/saving/allSections.ts";
import { Button } from "../../../shared/movement/buttons.ts";
import { TILE } from "../../../shared/movement/units.ts";
import {
  act,
  carried,
  drink,
  enemiesOf,
  give,
  goTo,
  hit,
  open,
  openWith,
  pickupsOf,
  reload,
  run,
  savedAnn,
  slay,
  stand,
  start,
  talkTo,
} from "./playground.ts";

const KIT = ["1 Basic Sword", "1 Basic Bow", "20 Basic Dagger"];
const sword = { name: "Sword", itemType: "WEAPON", quantity: 1, weaponType: "SWORD" };
const potion = {
  name: "Health Potion",
  itemType: "CONSUMABLE",
  quantity: 6,
  consumableType: "HEALTH_POTION",
};
const withItems = (...items) =>
  openWith({ inventory: { items: items.map((item, index) => ({ slot: index + 1, ...item })) } });

describe("the order of a restore", () => {
  const keysIn = (phase) =>
    SECTIONS.filter((section) => section.phase === phase).map(({ key }) => key);

  test("whatever decides what a level holds comes before the level is built", () => {
    const needed = [
      "collectedLootIds",
      "killedEnemyIds",
      "npcs",
      "killedNpcIds",
      "questCounters",
      "completedQuestsByKind",
      "perks",
      "tortoises",
      "lootSeedsByRoom",
      "difficulty",
      "level",
    ];
    expect(keysIn("pre-level")).toEqual(expect.arrayContaining(needed));
  });

  test("the rest follows in ten steps, from health to dropped loot", () => {
    const steps = [
      "health",
      "shields",
      "stamina",
      "inventory",
      "position",
      "pets",
      "shopItemSlots",
      "upgrades",
      "buffs",
      "droppedLoot",
    ];
    expect(keysIn("post-player").filter((key) => steps.includes(key))).toEqual(steps);
  });
});

describe("a save with missing fields", () => {
  test("an empty one is a new game on Normal, with a tortoise total", () => {
    const { game, ann, notes } = open(emptyDocument());
    expect(notes).toEqual([]);
    expect(carried(ann)).toEqual(KIT);
    expect(savedAnn(game)).toMatchObject({
      health: 100,
      stamina: 100,
      gold: 50,
      lives: 3,
      level: "level1",
      upgrades: [],
      buffs: [],
    });
    expect(game.capture().world).toMatchObject({ difficulty: "NORMAL", droppedLoot: [] });
    expect(game.capture().world.tortoises.tortoiseTotal).toBeGreaterThanOrEqual(3);
  });

  test("one with only health, gold and items loads, with slot 1 selected", () => {
    const { ann, notes } = openWith({
      health: 45,
      gold: 60,
      inventory: { items: [{ slot: 3, ...potion }] },
    });
    expect(ann).toMatchObject({ health: 45, gold: 60, activeSlot: 1, upgrades: [], pets: [] });
    expect(notes).toEqual([]);
  });

  test("null shop stock, perks and shield hits change nothing", () => {
    const upgrades = [{ id: "shield_durability", tier: 2, remainingSeconds: 9 }];
    const { ann, notes } = openWith({
      perks: null,
      shieldHits: null,
      upgrades,
      shopItemSlots: null,
    });
    expect([ann.shopItemSlots.length, ann.shieldHits, notes]).toEqual([8, 5, []]);
    expect(ann.perks.some(({ unlocked }) => unlocked)).toBe(false);
  });

  test("a section that this version does not know is carried along", () => {
    const { game } = openWith({ hat: "tall" }, { weather: { rain: 3 } });
    expect(game.capture()).toMatchObject({
      world: { weather: { rain: 3 } },
      characters: { ann: { hat: "tall" } },
    });
  });
});

describe("the player", () => {
  test("comes back with their stats, level, place, slots and selected slot", () => {
    const { game, ann } = start();
    act(game, { type: "tp", level: "level2" });
    give(game, { kind: "AXE", tier: 2 });
    give(game, { kind: "RESISTANCE", tier: 3, quantity: 4 });
    act(game, { type: "selectSlot", slot: 4 });
    hit(game, 55);
    run(game, 30);
    run(game, 3, Button.dash);
    const loaded = reload(game).ann;
    expect(loaded).toMatchObject({
      health: 45,
      gold: 50,
      activeSlot: 4,
      slots: ann.slots,
      body: { x: ann.body.x, y: ann.body.y, stamina: 8000 },
    });
    expect(loaded.stage.level.id).toBe("level2");
  });

  test.each([
    ["outside the map", { posX: 4000, posY: 3 }],
    ["below the map", { posX: 5, posY: 1e9 }],
    ["inside a solid tile", { posX: 0.5, posY: 1 }],
  ])("starts at the spawn point if saved %s", (_, position) => {
    const { ann, notes } = openWith({ position });
    expect(ann.body).toMatchObject(ann.stage.level.spawn);
    expect(notes).toEqual([expect.stringMatching(/not open ground/)]);
  });

  test("starts Level 1 again if their level is gone, whatever position was saved", () => {
    const { spawn } = start().ann.stage.level;
    const { ann, notes } = openWith({
      level: "atlantis",
      position: { posX: spawn.x / TILE + 1, posY: spawn.y / TILE },
    });
    expect(ann.body).toMatchObject(spawn);
    expect(notes).toEqual([expect.stringMatching(/atlantis/)]);
  });

  test("has health, tiers, strengths and times clamped, each with a note", () => {
    const { game, notes } = openWith({
      health: 9000,
      stamina: 500,
      shields: { shieldRemainingMillis: 1e9 },
      inventory: { items: [{ slot: 1, ...sword, weaponTier: 40 }] },
      upgrades: [{ id: "player_speed", tier: 9, remainingSeconds: 1e6 }],
      buffs: [{ stat: "DAMAGE", magnitude: 1000, remainingSeconds: 1e6 }],
      regeneration: { regenHealPerTick: 999, regenRemainingSeconds: 999 },
    });
    expect(savedAnn(game)).toMatchObject({
      health: 100,
      stamina: 100,
      shields: { shieldRemainingMillis: 40_000 },
      inventory: { items: [{ weaponTier: 3, damage: 30 }] },
      upgrades: [{ tier: 3, remainingSeconds: 90 }],
      buffs: [{ magnitude: 2.5, remainingSeconds: 20 }],
      regeneration: { regenHealPerTick: 15, regenRemainingSeconds: 8 },
    });
    expect(notes).toHaveLength(10);
  });

  test("keeps pets in their order, and an active pet only if it is owned", () => {
    const { ann } = openWith({
      pets: { ownedPetNames: ["Spirit", "Dragon", "Bird", "Bat"], activePetName: "Bird" },
    });
    expect(ann).toMatchObject({ pets: ["Spirit", "Bird", "Bat"], activePet: "Bird" });
    expect(
      openWith({ pets: { ownedPetNames: ["Bat"], activePetName: "Bird" } }).ann.activePet,
    ).toBeNull();
  });
});

describe("items", () => {
  test("replace the starting ones, in their exact slots", () => {
    const { ann } = openWith({ inventory: { items: [{ slot: 4, ...potion }] } });
    expect(carried(ann)).toEqual([undefined, undefined, undefined, "6 Health Potion"]);
  });

  test("keep their sell price and stack size", () => {
    const { ann } = withItems({ ...potion, sellPrice: 7, maxQuantity: 12 }, potion);
    expect(ann.slots.slice(0, 5)).toMatchObject([
      { sellPrice: 7, maxQuantity: 12 },
      { sellPrice: 10, maxQuantity: 9 },
      undefined,
      undefined,
      undefined,
    ]);
  });

  test("a potion's tier is read from its name, and it works", () => {
    const { game, ann } = withItems({ ...potion, consumableTier: 2 });
    hit(game, 90);
    act(game, { type: "useSlot", slot: 1 });
    expect(ann.health).toBe(65);
  });

  test("a weapon's tier decides its damage; the saved damage counts only without a valid tier", () => {
    const { game } = withItems(
      { ...sword, weaponTier: 2, damage: 77 },
      { ...sword, damage: 17 },
      { ...sword, weaponTier: 0, damage: 5 },
      sword,
    );
    expect(
      reload(game)
        .ann.slots.slice(0, 5)
        .map((item) => item?.damage),
    ).toEqual([20, 17, 5, 10, undefined]);
  });

  test("one of an unknown kind is kept but does nothing, and a damaged entry is skipped", () => {
    const { ann, notes } = withItems(
      { ...sword, weaponType: "SPOON" },
      { ...sword, itemType: "HAT" },
      { ...potion, quantity: 0 },
      potion,
    );
    expect(ann.slots.slice(0, 5).map((item) => item?.kind)).toEqual([
      "INERT",
      undefined,
      undefined,
      "HEALTH_POTION",
      undefined,
    ]);
    expect(notes).toHaveLength(3);
  });

  test("of two that name one slot, the second moves to a free slot, or else to the ground", () => {
    const named = (name, slot) => ({ ...sword, name, slot });
    const { game, ann } = withItems(
      named("a", 1),
      named("b", 1),
      named("c", 2),
      named("d", 3),
      named("e", 4),
      ...[5, 6, 7].map((slot) => named(String(slot), slot)),
      named("f", 4),
    );
    expect(ann.slots.map(({ name }) => name).join("")).toBe("acde567b");
    expect(game.capture().world.droppedLoot).toMatchObject([
      { level: "level1", item: { name: "f" } },
    ]);
  });

  test("both parts of a split stack keep their kind and tier", () => {
    const { game } = start();
    act(game, {
      type: "drop",
      slot: give(game, { kind: "DAMAGE_BUFF", tier: 3, quantity: 5 }),
      quantity: 2,
    });
    const { ann, world } = reload(game);
    expect(ann.slots[3]).toMatchObject({ kind: "DAMAGE_BUFF", tier: 3, quantity: 3 });
    expect([...world.droppedLoot]).toMatchObject([
      { item: { kind: "DAMAGE_BUFF", tier: 3, quantity: 2 } },
    ]);
  });
});

describe("ground items", () => {
  const axes = (character) =>
    pickupsOf(character).filter(({ item }) => item?.name === "Basic Axe (Tier 3)");

  test("come back in the level where they fell", () => {
    const { game } = start();
    act(game, { type: "tp", level: "level2" });
    act(game, { type: "drop", slot: give(game, { kind: "AXE", tier: 3 }) });
    act(game, { type: "tp", level: "level1" });
    const loaded = reload(game);
    expect(axes(loaded.ann)).toEqual([]);
    act(loaded.game, { type: "tp", level: "level2" });
    expect(axes(loaded.ann)).toMatchObject([loaded.ann.stage.level.spawn]);
  });

  test("that were saved out of reach are moved to the spawn point, not lost", () => {
    const droppedLoot = [
      { level: "level1", x: -5, y: 900, item: sword },
      { level: "atlantis", x: 3, y: 3, item: potion },
    ];
    const { world, ann, notes } = openWith({}, { droppedLoot });
    const there = { level: "level1", ...ann.stage.level.spawn };
    expect([...world.droppedLoot]).toMatchObject([there, there]);
    expect(notes).toHaveLength(2);
  });
});

describe("the world", () => {
  const lootOf = (character) => pickupsOf(character).map(({ x, y, item }) => [x, y, item?.name]);

  test("has the same loot after a load, less what was taken", () => {
    const { game, ann } = start();
    const all = lootOf(ann);
    stand(
      ann,
      pickupsOf(ann).find(({ item }) => item?.kind === "SHIELD"),
    );
    run(game, 1);
    expect(game.capture().world.collectedLootIds).toEqual([expect.stringMatching(/^level1:/)]);
    expect(lootOf(reload(game).ann)).toEqual(lootOf(ann));
    expect(lootOf(ann)).toHaveLength(all.length - 1);
  });

  test("has a loot seed for each visited level, exact to 64 bits, which decides the loot", () => {
    const seeded = (seed) => openWith({}, { lootSeedsByRoom: { level1: seed } });
    const { game, ann } = seeded("-4962768465676381896");
    expect(lootOf(ann)).not.toEqual(lootOf(seeded("-4962768465676381897").ann));
    act(game, { type: "tp", level: "level3" });
    expect(game.capture().world.lootSeedsByRoom).toEqual({
      level1: "-4962768465676381896",
      level3: expect.stringMatching(/^-?\d+$/),
    });
  });

  test("counts neither loot nor enemies as gone because a player left the level", () => {
    const { game, ann } = start();
    const before = [lootOf(ann), enemiesOf(ann).length];
    act(game, { type: "tp", level: "level2" });
    act(game, { type: "tp", level: "level1" });
    expect([lootOf(ann), enemiesOf(ann).length]).toEqual(before);
    expect(game.capture().world).toMatchObject({ collectedLootIds: [], killedEnemyIds: [] });
  });

  test("keeps a boss dead by an id that holds no display name or coordinates", () => {
    const { game, ann } = start();
    goTo(game, "nether-hounds-den:boss");
    slay(
      game,
      enemiesOf(ann).find(({ boss }) => boss),
    );
    expect(game.capture().world.killedEnemyIds).toEqual(["nether-hounds-den:boss"]);
    expect(enemiesOf(reload(game).ann).some(({ boss }) => boss)).toBe(false);
  });

  test("skips ids that the game does not have, naming each", () => {
    const { game, notes } = openWith(
      { lastShrineId: "level1:ghost", shopRoomItems: { ghost: [] } },
      {
        killedEnemyIds: ["level1:ghost", "level3:boss"],
        collectedLootIds: ["nowhere:ghost"],
        killedNpcIds: ["level1:ghost"],
        litShrineIds: ["level1:ghost"],
        lootSeedsByRoom: { ghost: "1" },
        labyrinth: { roomsCompleted: ["labyrinth-ghost"] },
        tortoises: { foundTortoiseIds: ["ghost", "level1_a"] },
        fights: [{ level: "ghost" }],
      },
    );
    expect(notes).toEqual(Array(10).fill(expect.stringContaining("ghost")));
    expect(JSON.stringify(game.capture())).not.toContain("ghost");
    expect(game.capture().world).toMatchObject({
      killedEnemyIds: ["level3:boss"],
      tortoises: { foundTortoiseIds: ["level1_a"] },
    });
  });

  test("is the same after ten loads on Hard as after one", () => {
    let loaded = start({ difficulty: "HARD" });
    goTo(loaded.game, "level1:hermes");
    act(loaded.game, { type: "buyItem", slot: 1 });
    run(loaded.game, 60);
    const once = [loaded.game.capture(), enemiesOf(loaded.ann).map(({ maxHealth }) => maxHealth)];
    for (let load = 0; load < 10; load++) loaded = reload(loaded.game);
    expect([
      loaded.game.capture(),
      enemiesOf(loaded.ann).map(({ maxHealth }) => maxHealth),
    ]).toEqual(once);
    expect(enemiesOf(loaded.ann).find(({ kind }) => kind.id === "skeleton").maxHealth).toBe(63);
  });

  test.each([
    [[], []],
    [
      [2, 2, 1],
      [1, 2],
    ],
    [[0, 2, 2.5, "x", 99], [2]],
  ])("reads the shop stock %j as %j", (shopItemSlots, expected) => {
    expect(openWith({ shopItemSlots }).ann.shopItemSlots).toEqual(expected);
  });

  test("carries the character of an absent member unchanged", () => {
    const { game } = start({}, ["ann", "bob"]);
    drink(game, { kind: "DAMAGE_BUFF" });
    game.leave("ann");
    const saved = savedAnn(game);
    const loaded = reload(game).game;
    run(loaded, 2000);
    expect(savedAnn(loaded)).toEqual(saved);
  });
});

test("Restart keeps the settings and the tutorial, and nothing else", () => {
  const settings = { difficulty: "HARD", labyrinthSeed: "minos", mapSize: 12 };
  const { game, ann } = start(settings);
  talkTo(game, "level1:wizard");
  slay(game, enemiesOf(ann)[0]);
  const restarted = restartDocument(game.capture(), "again");
  const fresh = start({ ...settings, seed: "again" }).game.capture();
  expect(restarted).toEqual({
    world: fresh.world,
    characters: { ann: { ...fresh.characters.ann, tutorialCompleted: ["talk"] } },
  });
  expect(open(restarted).world.lootSeeds).not.toEqual(game.world.lootSeeds);
});

test("the summary lists absent characters too", () => {
  const live = ascentSave.restore({
    world: { difficulty: "EASY", playSeconds: 61.5 },
    characters: { ann: { level: "level2", score: 300 }, bob: {} },
  });
  expect(live.summarize(live.capture())).toEqual({
    groundItems: 0,
    difficulty: "EASY",
    completed: false,
    playSeconds: 61,
    characters: { ann: { level: "level2", score: 300 }, bob: { level: "level1", score: 0 } },
  });
});
