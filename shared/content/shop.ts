import type { PetName, SpinKind, UpgradeId } from "./ids.ts";
import type { ItemSpec } from "./items.ts";

export interface Listing {
  item: ItemSpec;
  price: number;
}

/** Hermes sells each once to each hero. Saves hold the slot numbers, from 1, so add only at the end. */
export const SHOP_LISTINGS: readonly Listing[] = [
  { item: { kind: "HEALTH_POTION" }, price: 17 },
  { item: { kind: "SWORD" }, price: 17 },
  { item: { kind: "DAGGER", quantity: 20 }, price: 34 },
  { item: { kind: "AXE" }, price: 30 },
  { item: { kind: "HEALTH_POTION", quantity: 3 }, price: 50 },
  { item: { kind: "DAMAGE_BUFF" }, price: 25 },
  { item: { kind: "RESISTANCE", tier: 2 }, price: 40 },
  { item: { kind: "UPGRADE_STONE" }, price: 70 },
];

export const SHOP_SLOTS = SHOP_LISTINGS.map((_, index) => index + 1);

/** What the stalls of a Labyrinth shop room draw from. */
export const STALL_LISTINGS: readonly Listing[] = [
  { item: { kind: "HEALTH_POTION", tier: 2 }, price: 34 },
  { item: { kind: "HEALTH_POTION", quantity: 2 }, price: 34 },
  { item: { kind: "REGENERATION", tier: 2 }, price: 40 },
  { item: { kind: "DAMAGE_BUFF", tier: 2 }, price: 50 },
  { item: { kind: "RESISTANCE", tier: 2 }, price: 40 },
  { item: { kind: "DAGGER", tier: 2, quantity: 15 }, price: 50 },
  { item: { kind: "AXE", tier: 2 }, price: 55 },
  { item: { kind: "BOW", tier: 2 }, price: 45 },
  { item: { kind: "UPGRADE_STONE" }, price: 60 },
  { item: { kind: "SHIELD" }, price: 45 },
  { item: { kind: "BALLISTIC_SHIELD" }, price: 60 },
];

/** `weight` is the chance in percent. A pet or upgrade that cannot be taken refunds the spin. */
export type Prize = { name: string; weight: number } & (
  | { item: ItemSpec }
  | { pet: PetName }
  | { upgrade: UpgradeId }
);

export const SPINS: Readonly<
  Record<SpinKind, { name: string; price: number; prizes: readonly Prize[] }>
> = {
  standard: {
    name: "Standard spin",
    price: 20,
    prizes: [
      { name: "a Health Potion", weight: 40, item: { kind: "HEALTH_POTION" } },
      { name: "a Speed Potion", weight: 25, item: { kind: "SPEED_BUFF" } },
      { name: "15 gold", weight: 20, item: { kind: "GOLD", quantity: 15 } },
      { name: "a tier-2 sword", weight: 10, item: { kind: "SWORD", tier: 2 } },
      { name: "a Bird", weight: 5, pet: "Bird" },
    ],
  },
  premium: {
    name: "Premium spin",
    price: 60,
    prizes: [
      { name: "a tier-2 Regeneration Potion", weight: 35, item: { kind: "REGENERATION", tier: 2 } },
      { name: "Regen on Kill", weight: 25, upgrade: "regen_on_kill" },
      { name: "a tier-3 bow", weight: 20, item: { kind: "BOW", tier: 3 } },
      { name: "30 gold", weight: 15, item: { kind: "GOLD", quantity: 30 } },
      { name: "a Spirit", weight: 5, pet: "Spirit" },
    ],
  },
};
