import { exportFileOf } from "../../../server/import/exportFile.ts";
import { readSaveFile } from "../../../server/import/readSaveFile.ts";
import { generatedGame, makeMove, nextMove } from "../game/generatedPlay.ts";

export const LEVEL_2 = "Level 2 - Climb Mount Olympus";

const weapon = { itemType: "WEAPON", quantity: 1, maxQuantity: 2, sellPrice: 36 };

/** A game of Ascent of the Mortal, well under way, with every field in use. */
export const originalSave = () => ({
  health: 131,
  stamina: 62.5,
  gold: 214,
  activeSlot: 4,
  posX: 900,
  posY: 3.5,
  level: "maps/level2.json",
  difficulty: "EASY",
  items: [
    { slot: 2, name: "Basic Axe", ...weapon, weaponType: "AXE", damage: 34, weaponTier: 3 },
    {
      slot: 4,
      name: "Speed Potion (Tier 3)",
      itemType: "CONSUMABLE",
      quantity: 2,
      maxQuantity: 9,
      sellPrice: 45,
      consumableType: "SPEED_BUFF",
    },
  ],
  ownedPetNames: ["Spirit", "Bat"],
  activePetName: "Bat",
  shopItemSlots: [2],
  upgrades: [
    { id: "sword_damage", tier: 2, remainingKills: 4 },
    { id: "shield_durability", tier: 1, remainingSeconds: 11.5 },
  ],
  shieldHits: 2,
  shieldHeld: true,
  ballisticShieldRemainingMillis: 12500,
  buffs: [{ stat: "RESISTANCE", magnitude: 0.4, remainingSeconds: 7 }],
  regenHealPerTick: 10,
  regenRemainingSeconds: 3,
  droppedLoot: [
    { item: { name: "Gold", itemType: "CURRENCY", quantity: 340, maxQuantity: 340 }, x: -8, y: 2 },
  ],
  collectedLootIds: [`${LEVEL_2}:9,14`, `${LEVEL_2}:30,41`],
  killedEnemyIds: ["Gorgon's Gallery:37,11", "Gorgon's Gallery:10,2", "Cyclops Forge:30,15"],
  lootSeedsByRoom: new Map([
    ["maps/level1-greek.json", -9223372036854775807n],
    ["maps/level2.json", 9007199254740993n],
  ]),
  npcs: [
    { id: "npc:shop@Level 1 - Out of the Underworld:42,14", dialogueState: "DONE", amountXToDo: 2 },
    {
      id: `npc:satyr@${LEVEL_2}:20,30`,
      dialogueState: "CHECKING",
      amountXToDo: 50,
      questType: "goldspentquest",
      amountToDo: 50,
      snapshot: 17,
    },
  ],
  killedNpcIds: ["npc:wizard@Level 1 - Out of the Underworld:13,40"],
  questJumps: 310,
  questEnemiesKilled: 12,
  questGoldSpent: 37,
  questShieldsCollected: 3,
  completedQuestsByKind: new Map([["shieldsCollected", 1]]),
  perks: [
    { id: "shieldMaster", progress: 2 },
    { id: "thickSkin", progress: 10, unlocked: true, active: true },
    { id: "timeLord", progress: 1, unlocked: true },
    { id: "snatcher" },
  ],
  foundTortoiseIds: ["level1_a", "rnd_gorgon_s_gallery_1"],
  tortoiseTotal: 6,
  tortoisePlan: new Map([
    ["Gorgon's Gallery", 1],
    [LEVEL_2, 2],
  ]),
});

/** With each long written out in full, which JSON.stringify cannot do. */
export const strictJson = (value) =>
  JSON.stringify(
    value,
    (_key, each) => {
      if (each instanceof Map) return Object.fromEntries(each);
      return typeof each === "bigint" ? `<${each}>` : each;
    },
    2,
  ).replace(/"<(-?\d+)>"/g, "$1");

export function playedGame(seed, turns = 120) {
  const { game, members, random } = generatedGame(seed);
  for (let turn = 0; turn < turns; turn++) makeMove(game, nextMove(random, game, members));
  const document = game.capture();
  const party = members.map((id, index) => ({
    id,
    name: `${id} the Bold`,
    colour: 3 - index,
    owner: index === members.length - 1,
  }));
  const { npcsCanBeHurt } = game.world;
  const file = exportFileOf(document, { name: "Up we go", members: party, npcsCanBeHurt });
  return { document, party, file: structuredClone(file) };
}

export const read = (text) => readSaveFile(Buffer.from(text));

/** Without the id of the character, which is new each time for a file that has none. */
export function readSolo(text) {
  const { document, members, notes } = read(text);
  return { world: document.world, hero: document.characters[members[0].id], notes };
}
