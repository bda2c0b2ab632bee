import { readFileSync } from "node:fs";
import { describe, expect, onTestFinished, test } from "vitest";
import { ascentSave } from "../../../server/game/save.ts";
import { exportFileOf } from "../../../server/import/exportFile.ts";
import { currentId, FORMER_IDS } from "../../../shared/content/formerIds.ts";
import { ITEMS } from "../../../shared/content/items.ts";
import { CONTENT_IDS } from "../../../shared/content/version.ts";
import { EXPORT } from "../../support/formatOne.ts";
import { read } from "../import/fixtures.ts";
import { carried, give, newDocument, open, reload, start } from "./playground.ts";

const potion = { itemType: "CONSUMABLE", consumableType: "HEALTH_POTION", quantity: 2 };

describe("format 1", () => {
  const withItem = (item) => ({
    world: { npcsCanBeHurt: true, droppedLoot: [{ level: "level1", x: 5, y: 52, item }] },
    characters: { ann: { inventory: { items: [{ slot: 1, ...item }] } } },
  });

  test.each([
    [{ ...potion, name: "Health Potion" }, potion],
    [
      { ...potion, name: "Health Potion (Tier 3)" },
      { ...potion, consumableTier: 3 },
    ],
    [
      { ...potion, name: "Nectar (tier 2)" },
      { ...potion, name: "Nectar (tier 2)", consumableTier: 2 },
    ],
    [
      { itemType: "WEAPON", weaponType: "AXE", weaponTier: 2, name: "Basic Axe (Tier 2)" },
      { itemType: "WEAPON", weaponType: "AXE", weaponTier: 2 },
    ],
    [
      { itemType: "CURRENCY", quantity: 9, name: "Gold" },
      { itemType: "CURRENCY", quantity: 9 },
    ],
    [
      { itemType: "CONSUMABLE", name: "Lyre (Tier 2)" },
      { itemType: "CONSUMABLE", name: "Lyre (Tier 2)" },
    ],
  ])("migrates %j, carried or on the ground", (before, after) => {
    const expected = withItem(after);
    delete expected.world.npcsCanBeHurt;
    expect(ascentSave.migrate(withItem(before), 1)).toEqual(expected);
  });

  test("leaves what is damaged for the restore to mend", () => {
    const damaged = {
      world: { droppedLoot: [null, 3, { item: "x" }, { item: { name: 5 } }] },
      characters: { ann: { inventory: { items: {} } }, bob: { inventory: null } },
    };
    expect(ascentSave.migrate(damaged, 1)).toEqual(damaged);
  });

  test("an export keeps its tiers and its setting, through format 2 and back", () => {
    const first = read(EXPORT);
    const members = first.members.map((member, index) => ({ ...member, owner: index === 0 }));
    const file = exportFileOf(first.document, { ...first, members });
    expect(file).toMatchObject({ format: 2, content: ascentSave.content, npcsCanBeHurt: true });
    expect(JSON.stringify(file.world) + JSON.stringify(file.characters)).not.toMatch(
      /Tier \d|npcsCan/,
    );
    expect(read(JSON.stringify(file))).toEqual(first);
    const { id } = members[0];
    expect(carried(open(first.document, [id]).game.character(id))).toContain(
      "4 Health Potion (Tier 3)",
    );
  });
});

test("rewording an item's name keeps its tier, and old ones stack with new ones", () => {
  const { game } = start();
  give(game, { kind: "SPEED_BUFF", tier: 3 });
  const saved = game.capture();
  const { name } = ITEMS.SPEED_BUFF;
  ITEMS.SPEED_BUFF.name = "Draught of Hermes";
  onTestFinished(() => void Object.assign(ITEMS.SPEED_BUFF, { name }));
  const later = open(saved).game;
  give(later, { kind: "SPEED_BUFF", tier: 3 });
  expect(carried(reload(later).ann)).toContain("2 Draught of Hermes (Tier 3)");
});

describe("the content", () => {
  const released = readFileSync(new URL("../../formats/contentIds.txt", import.meta.url), "utf8")
    .trim()
    .split("\n");

  test("has every id that was ever released, or says what became of it", () => {
    const isAccountedFor = (id) => CONTENT_IDS.includes(id) || FORMER_IDS.get(id) === null;
    expect(released.filter((id) => !isAccountedFor(currentId(id)))).toEqual([]);
    expect(ascentSave.content).toBeGreaterThanOrEqual(released.length);
    expect(CONTENT_IDS.filter((id) => FORMER_IDS.has(id))).toEqual([]);
  });

  test("of a newer export is refused", () => {
    const file = { ...exportFileOf(start().game.capture()), content: ascentSave.content + 1 };
    expect(() => read(JSON.stringify(file))).toThrow(/newer version/);
  });

  test("finds what was renamed, in a save and in an export, and leaves a player's own text", () => {
    const renames = {
      Wren: "Sparrow",
      Sparrow: "Bird",
      palace: "level3",
      "level3:king": "level3:boss",
    };
    for (const [from, to] of Object.entries(renames)) FORMER_IDS.set(from, to);
    onTestFinished(() => {
      for (const id of Object.keys(renames)) FORMER_IDS.delete(id);
    });
    const { world } = newDocument({ labyrinthSeed: "Wren" });
    const old = {
      world: { ...world, killedEnemyIds: ["palace:king"], lootSeedsByRoom: { palace: "7" } },
      characters: { ann: { pets: { ownedPetNames: ["Wren"] } } },
    };
    const { game, notes } = open(old);
    expect(notes).toEqual([]);
    for (const saved of [game.capture(), read(JSON.stringify(exportFileOf(old))).document]) {
      expect(saved).toMatchObject({
        world: {
          killedEnemyIds: ["level3:boss"],
          lootSeedsByRoom: { level3: "7" },
          labyrinth: { seed: "Wren" },
        },
        characters: { ann: { pets: { ownedPetNames: ["Bird"] } } },
      });
    }
  });
});
