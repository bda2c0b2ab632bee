import { tsImport } from "tsx/esm/api";
import { describe, expect, test } from "vitest";
import { footingAt } from "../../../server/import/original/places.ts";
import { LEVELS } from "../../../shared/content/levels/index.ts";
import { TILE, tileOf } from "../../../shared/movement/units.ts";
import { carried, open } from "../game/playground.ts";
import { LEVEL_2, originalSave, readSolo, strictJson } from "./fixtures.ts";
import { libgdx } from "./libgdxWriter.ts";

const imported = (save) => readSolo(libgdx(save));
const playing = ({ world, hero }) => open({ world, characters: { ann: hero } });
const level = (id) => LEVELS.find((each) => each.id === id);
const inTiles = ({ x, y }) => ({ posX: x / TILE, posY: y / TILE });

describe("a save of Ascent of the Mortal", () => {
  test("keeps its character", () => {
    const game = imported(originalSave());
    expect(game.hero).toMatchObject({
      health: 131,
      stamina: 62.5,
      gold: 214,
      level: "level2",
      passageDone: true,
      inventory: { activeSlot: 4 },
      pets: { ownedPetNames: ["Spirit", "Bat"], activePetName: "Bat" },
      upgrades: originalSave().upgrades,
      shieldHits: 2,
      shields: {
        shieldHeld: true,
        ballisticShieldHeld: false,
        ballisticShieldRemainingMillis: 12500,
      },
      buffs: originalSave().buffs,
      regeneration: { regenHealPerTick: 10, regenRemainingSeconds: 3 },
      perks: originalSave().perks,
      questRewardsClaimed: ["hermes"],
    });
    const { ann, notes } = playing(game);
    expect(carried(ann).filter(Boolean)).toEqual(["1 Basic Axe", "2 Speed Potion (Tier 3)"]);
    expect([ann.slots[1].tier, ann.slots[3].tier]).toEqual([3, 3]);
    expect(notes).toEqual([]);
  });

  test("keeps its world, with the seeds exact", () => {
    const { world, hero } = imported(originalSave());
    expect(hero.shopItemSlots).toEqual([2, 3, 4, 5, 6, 7, 8]);
    expect(world).toMatchObject({
      difficulty: "EASY",
      completed: false,
      lootSeedsByRoom: { level1: "-9223372036854775807", level2: "9007199254740993" },
      killedEnemyIds: ["nether-gorgon-gallery:boss", "olympus-cyclops-forge:boss"],
      killedNpcIds: ["level1:wizard"],
      questCounters: { questJumps: 310, questEnemiesKilled: 12, questGoldSpent: 37 },
      completedQuestsByKind: { shieldsCollected: 1, jump: 0 },
      tortoises: {
        foundTortoiseIds: ["level1_a", "rnd_nether_gorgon_gallery_1"],
        tortoiseTotal: 6,
        tortoisePlan: { "nether-gorgon-gallery": 1, level2: 2 },
      },
      droppedLoot: [{ level: "level2", item: { itemType: "CURRENCY", quantity: 340 } }],
    });
    expect(world.npcs).toMatchObject([
      { id: "level1:hermes", dialogueState: "DONE" },
      { dialogueState: "LOGGING" },
      { dialogueState: "LOGGING" },
      { id: "level2:satyr", dialogueState: "CHECKING", amountToDo: 50, snapshot: 17 },
    ]);
  });

  test("has a note for each thing that did not carry over, and no other", () => {
    expect(imported(originalSave()).notes).toEqual([
      expect.stringMatching(/position 900, 3.5 .* start of Level 2/),
      expect.stringMatching(/1 common kill in Gorgon's Gallery/),
      expect.stringMatching(/2 collected pickups in Level 2/),
      expect.stringMatching(/1 item \("Gold"\) .* start of Level 2/),
    ]);
  });

  test("is the same in strict JSON, on one line, and with an em dash", () => {
    const written = libgdx(originalSave());
    const clean = readSolo(written);
    expect(readSolo(strictJson(originalSave()))).toEqual(clean);
    expect(readSolo(libgdx(originalSave(), { oneLine: true }))).toEqual(clean);
    expect(readSolo(written.replaceAll(" - ", " — "))).toEqual(clean);
  });

  test("gives an absent field that game's default, not ours", () => {
    const { hero, world, notes } = imported({ health: 9 });
    expect(hero).toMatchObject({ gold: 0, stamina: 100, level: "level1", passageDone: false });
    expect(hero.inventory).toMatchObject({ items: [], activeSlot: 1 });
    expect([world.difficulty, hero.shopItemSlots]).toEqual(["NORMAL", [1, 2, 3, 4, 5, 6, 7, 8]]);
    expect(notes).toEqual([]);
    const nulls = { level: null, difficulty: null, activePetName: null, shieldHits: null };
    expect(imported({ health: 9, ...nulls, perks: null, shopItemSlots: null })).toEqual({
      hero,
      world,
      notes,
    });
    const soldOut = imported({ health: 9, shopItemSlots: [] });
    expect(soldOut.hero.shopItemSlots).toEqual([3, 4, 5, 6, 7, 8]);
  });

  test("does not arrive dead", () => {
    const { hero, notes } = imported({ gold: 3, posX: 0 });
    expect(hero.health).toBe(100);
    expect(notes).toEqual([expect.stringMatching(/no health/)]);
  });

  test("is read through libGDX's wrappers", () => {
    const { world } = imported({
      health: 9,
      killedEnemyIds: { class: "java.util.LinkedList", items: ["Level 3 - Zeus's Palace:26,4"] },
      lootSeedsByRoom: { "maps/level3.json": { class: "java.lang.Long", value: 2n ** 62n + 1n } },
    });
    expect(world).toMatchObject({ completed: true, killedEnemyIds: ["level3:boss"] });
    expect(world.lootSeedsByRoom.level3).toBe("4611686018427387905");
  });

  test("may use the spellings of its documentation and of early builds", () => {
    const { world, hero, notes } = imported({
      health: 9,
      ownedPetNames: ["Wolf"],
      completedQuestsByKind: { enemiesquest: 1 },
      npcs: [
        {
          id: `?@${LEVEL_2}:1,1`,
          dialogueState: "CLEARING",
          questType: "jumpquest",
          amountToDo: 4,
        },
      ],
    });
    expect(hero.pets.ownedPetNames).toEqual(["Bird"]);
    expect(world.completedQuestsByKind.enemiesKilled).toBe(1);
    expect(world.npcs[2]).toMatchObject({ dialogueState: "CLEARING", amountToDo: 4 });
    expect(notes).toEqual([expect.stringMatching(/"Wolf"/), expect.stringMatching(/jumpquest/)]);
  });

  test("keeps a position that fits our level, and otherwise starts at the spawn point", () => {
    const { grid, spawn, npcs } = level("level1");
    const hermes = npcs.find(({ kind }) => kind === "hermes");
    const place = { posX: hermes.x / TILE / 2 - 0.375, posY: (grid.height - hermes.y / TILE) / 2 };
    expect(imported({ health: 9, ...place }).hero.position).toMatchObject(inTiles(hermes));
    for (const outside of [{ posX: -5 }, { posY: 1e9 }, { level: "maps/level9.json" }]) {
      const { hero, notes } = imported({ health: 9, ...place, ...outside });
      expect(hero.position).toMatchObject(inTiles(spawn));
      expect(notes).toHaveLength(1);
    }
  });

  test("puts nobody and nothing in a place that cannot be reached", async () => {
    // Loaded past vitest, which slows the route finder's millions of steps.
    const { routeMapOf } = await tsImport(
      "../../../client/bot/navigation/index.ts",
      import.meta.url,
    );
    for (const each of LEVELS) {
      const cellOf = ({ x, y }) => `${each.id} ${tileOf(x)},${tileOf(y)}`;
      const reachable = new Set(routeMapOf(each.grid).reachableFrom(each.spawn).map(cellOf));
      const { width, height } = each.grid;
      const footings = Array.from({ length: width * height }, (_, tile) =>
        footingAt(each, (tile % width) / 2, Math.floor(tile / width) / 2),
      ).filter(Boolean);
      expect(footings.length).toBeGreaterThan(100);
      expect(footings.map(cellOf).filter((cell) => !reachable.has(cell))).toEqual([]);
    }
  });

  test("loses no ground item up to the limit, and is refused past it", () => {
    const { item } = originalSave().droppedLoot[0];
    const heap = (length) => Array.from({ length }, (_, i) => ({ item, x: i % 50, y: i / 50 }));
    expect(imported({ health: 9, droppedLoot: heap(2000) }).world.droppedLoot).toHaveLength(2000);
    expect(() => imported({ health: 9, droppedLoot: heap(2001) })).toThrow(/limit is 2000/);
  });

  test("has its bad values named, and keeps the rest", () => {
    const save = {
      ...originalSave(),
      gold: "lots",
      difficulty: "NIGHTMARE",
      gould: 4,
      health: 9000,
    };
    const { hero, world, notes } = imported(save);
    expect([hero.gold, hero.health, hero.stamina, world.difficulty]).toEqual([
      0,
      150,
      62.5,
      "NORMAL",
    ]);
    for (const named of [/gold \("lots", line 4\)/, /NIGHTMARE/, /gould/, /health was 9000/]) {
      expect(notes.join("\n")).toMatch(named);
    }
  });
});
