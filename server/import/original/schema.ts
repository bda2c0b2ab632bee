// The types in a save of Ascent of the Mortal. Its writer leaves out every field that has its
// default, so the defaults here are that game's. Ranges are left to our own sections.
import { z } from "zod";
import {
  BUFF_STATS,
  DIALOGUE_STATES,
  DIFFICULTIES,
  PERK_IDS,
  UPGRADE_IDS,
} from "../../../shared/content/ids.ts";
import { QUESTS } from "../../../shared/content/quests.ts";
import { savedItem } from "../../game/inventory/item.ts";
import { spelled } from "../conform.ts";
import { gistOf, vocabulary } from "../spelling.ts";
import { levelNamed } from "./places.ts";

const number = z.number().default(0);
const flag = z.boolean().default(false);
const listOf = <Entry extends z.ZodType>(entry: Entry) => z.array(entry).optional().default([]);

const levelKey = spelled((name) => levelNamed(name)?.id ?? name);

/** Its documentation counts finished quests by their type, and the game itself by their kind. */
const questKind = vocabulary(
  Object.values(QUESTS).flatMap(({ kind, questType }) =>
    [kind, questType].map((word) => [word, kind] as const),
  ),
);

const { name, itemType, weaponType, consumableType } = savedItem.shape;

const Item = z.object({
  slot: number,
  name: name.catch(undefined),
  itemType: itemType.optional(),
  quantity: number,
  maxQuantity: z.number().optional(),
  sellPrice: z.number().optional(),
  weaponType,
  damage: z.number().optional(),
  weaponTier: z.number().optional(),
  consumableType,
});

export const OriginalSave = z.object({
  health: number,
  stamina: z.number().default(100),
  gold: number,
  items: listOf(Item),
  activeSlot: z.number().default(1),
  posX: number,
  posY: number,
  level: z.string().optional(),
  difficulty: z.enum(DIFFICULTIES).optional(),
  lootSeedsByRoom: z.record(levelKey, z.union([z.string(), z.int()])).default({}),
  collectedLootIds: listOf(z.string()),
  killedEnemyIds: listOf(z.string()),
  ownedPetNames: listOf(z.string()),
  activePetName: z.string().optional(),
  shopItemSlots: z.array(z.number()).optional(),
  upgrades: listOf(
    z.object({
      id: z.enum(UPGRADE_IDS).optional(),
      tier: number,
      remainingSeconds: number,
      remainingKills: number,
    }),
  ),
  shieldHits: z.number().optional(),
  shieldHeld: flag,
  shieldRemainingMillis: number,
  ballisticShieldHeld: flag,
  ballisticShieldRemainingMillis: number,
  buffs: listOf(
    z.object({ stat: z.enum(BUFF_STATS).optional(), magnitude: number, remainingSeconds: number }),
  ),
  regenHealPerTick: number,
  regenRemainingSeconds: number,
  droppedLoot: listOf(z.object({ item: Item.optional(), x: number, y: number })),
  npcs: listOf(
    z.object({
      id: z.string().default(""),
      dialogueState: z.enum(DIALOGUE_STATES).optional(),
      amountXToDo: number,
      questType: spelled(gistOf).optional(),
      amountToDo: number,
      snapshot: number,
    }),
  ),
  killedNpcIds: listOf(z.string()),
  questJumps: number,
  questEnemiesKilled: number,
  questGoldSpent: number,
  questShieldsCollected: number,
  completedQuestsByKind: z
    .record(
      spelled((word) => questKind(word) ?? word),
      z.number(),
    )
    .default({}),
  perks: listOf(
    z.object({ id: z.enum(PERK_IDS).optional(), progress: number, unlocked: flag, active: flag }),
  ),
  foundTortoiseIds: listOf(z.string()),
  tortoiseTotal: number,
  tortoisePlan: z.record(levelKey, z.number()).default({}),
});
export type OriginalSave = z.output<typeof OriginalSave>;
