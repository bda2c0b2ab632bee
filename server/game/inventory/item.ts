import { z } from "zod";
import { CONSUMABLE_KINDS, type ItemKind, WEAPON_KINDS } from "../../../shared/content/ids.ts";
import {
  atTier,
  ITEMS,
  type ItemSpec,
  isWeapon,
  itemNameOf,
  MAX_TIER,
  SLOT_COUNT,
  WEAPONS,
} from "../../../shared/content/items.ts";
import { MAX_COUNT } from "../../../shared/fields.ts";
import type { Note } from "../../durable/sections/index.ts";
import { clampWithNote } from "../savedValues.ts";

const ITEM_TYPES = ["WEAPON", "CONSUMABLE", "CURRENCY", "SHIELD", "BALLISTIC_SHIELD"] as const;
type ItemType = (typeof ITEM_TYPES)[number];

/** A stack. It is never changed, only replaced, so no two places can come to share its count. */
export interface Item {
  readonly kind: ItemKind;
  readonly itemType: ItemType;
  readonly name: string;
  readonly tier: number;
  readonly quantity: number;
  readonly maxQuantity: number;
  readonly sellPrice: number;
  /** A weapon's. It follows from the tier, unless a save gave a damage and no tier. */
  readonly damage: number;
  /** Part of the starting kit, which cannot be sold or dropped. */
  readonly starter: boolean;
}

function itemTypeOf(kind: ItemKind): ItemType {
  if (kind === "SHIELD" || kind === "BALLISTIC_SHIELD") return kind;
  if (kind === "GOLD") return "CURRENCY";
  return isWeapon(kind) ? "WEAPON" : "CONSUMABLE";
}

export const createItem = ({ kind, tier = 1, quantity = 1 }: ItemSpec, starter = false): Item => ({
  kind,
  itemType: itemTypeOf(kind),
  name: itemNameOf(kind, tier),
  tier,
  quantity,
  maxQuantity: Math.max(ITEMS[kind].maxQuantity, kind === "GOLD" ? quantity : 0),
  sellPrice: ITEMS[kind].sellPrice * tier,
  damage: isWeapon(kind) ? atTier(WEAPONS[kind].damage, tier) : 0,
  starter,
});

export const slotsOf = (items: Item[]) =>
  Array.from({ length: SLOT_COUNT }, (_, index) => items[index]);

export const takesSlot = ({ itemType }: Item): boolean =>
  itemType === "WEAPON" || itemType === "CONSUMABLE";

/** Found daggers refill the starting ones; any other find stays apart, so that it can be sold. */
export const stacksOnto = (item: Item, stack: Item): boolean =>
  item.kind === stack.kind &&
  item.name === stack.name &&
  item.tier === stack.tier &&
  item.damage === stack.damage &&
  item.maxQuantity === stack.maxQuantity &&
  item.sellPrice === stack.sellPrice &&
  (!stack.starter || item.kind === "DAGGER");

const MAX_STACK = 99;

/** A quantity or tier of zero or less is not raised to 1: it counts as missing. */
export const savedItem = z.object({
  /** Only if it is not the usual one, so that rewording a name changes no save. */
  name: z.string().max(60).optional(),
  itemType: z.enum(ITEM_TYPES),
  quantity: z.int().positive().max(MAX_COUNT),
  maxQuantity: z.int().positive().max(MAX_COUNT).optional(),
  sellPrice: z.int().min(0).max(999).nullish(),
  weaponType: z.enum(WEAPON_KINDS).nullish(),
  damage: z.int().min(0).max(99).nullish(),
  weaponTier: z.int().positive().max(MAX_TIER).nullish(),
  consumableType: z.enum(CONSUMABLE_KINDS).nullish(),
  consumableTier: z.int().positive().max(MAX_TIER).nullish(),
});
export type SavedItem = z.infer<typeof savedItem>;

export function captureItem(item: Item): SavedItem {
  const { kind, name, itemType, quantity, maxQuantity, sellPrice, tier, damage } = item;
  if (!takesSlot(item)) return { itemType, quantity };
  const saved: SavedItem = { itemType, quantity, maxQuantity, sellPrice };
  if (name !== itemNameOf(kind, tier)) saved.name = name;
  if (isWeapon(kind)) {
    saved.weaponType = kind;
    saved.damage = damage;
    if (damage === atTier(WEAPONS[kind].damage, tier)) saved.weaponTier = tier;
  } else if (kind !== "INERT") {
    saved.consumableType = kind as SavedItem["consumableType"];
    if (tier > 1) saved.consumableTier = tier;
  }
  return saved;
}

function kindOf({ itemType, weaponType, consumableType }: SavedItem): ItemKind {
  if (itemType === "WEAPON") return weaponType ?? "INERT";
  if (itemType === "CONSUMABLE") return consumableType ?? "INERT";
  return itemType === "CURRENCY" ? "GOLD" : itemType;
}

function tierOf(kind: ItemKind, { weaponTier, consumableTier }: SavedItem): number {
  if (isWeapon(kind)) return weaponTier ?? 1;
  if (kind === "INERT" || kind === "UPGRADE_STONE" || itemTypeOf(kind) !== "CONSUMABLE") return 1;
  return consumableTier ?? 1;
}

export function restoreItem(saved: SavedItem, note: Note, starter = false): Item {
  const kind = kindOf(saved);
  const usual = createItem({ kind, tier: tierOf(kind, saved), quantity: saved.quantity });
  const name = saved.name || usual.name;
  const clamp = (value: number, max: number, field: string) =>
    clampWithNote(value, max, `the ${field} of ${JSON.stringify(name)}`, note);
  if (kind === "GOLD") return usual;
  if (!takesSlot(usual)) return { ...usual, quantity: clamp(saved.quantity, 1, "quantity") };

  const maxQuantity = clamp(saved.maxQuantity ?? usual.maxQuantity, MAX_STACK, "stack size");
  return {
    ...usual,
    itemType: saved.itemType,
    name,
    quantity: clamp(saved.quantity, maxQuantity, "quantity"),
    maxQuantity,
    sellPrice: saved.sellPrice ?? usual.sellPrice,
    damage: isWeapon(kind) && !saved.weaponTier ? (saved.damage ?? usual.damage) : usual.damage,
    starter,
  };
}
