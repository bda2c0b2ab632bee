import { PIXEL, stepsIn } from "../movement/units.ts";
import { BUFFS } from "./buffs.ts";
import type { BuffStat, ItemKind, WeaponKind } from "./ids.ts";
import type { ShotKind } from "./shots.ts";

export const SLOT_COUNT = 8;
export const MAX_TIER = 3;

export type ByTier = readonly [number, number, number];
export const atTier = (values: readonly number[], tier: number): number => values[tier - 1] ?? 0;

/** An item as a table names it. The tier and the quantity are 1 unless given. */
export interface ItemSpec {
  kind: ItemKind;
  tier?: number;
  quantity?: number;
}

interface ItemFacts {
  name: string;
  description: string;
  maxQuantity: number;
  /** For each one in the stack, times its tier. */
  sellPrice: number;
}

const facts = (name: string, maxQuantity: number, sellPrice: number, description: string) => ({
  name,
  description,
  maxQuantity,
  sellPrice,
});

const TIMED_POTIONS = Object.fromEntries(
  Object.values(BUFFS).map((row) => [
    row.potion,
    facts(row.potionName, 9, row.sellPrice, row.description),
  ]),
) as Record<(typeof BUFFS)[BuffStat]["potion"], ItemFacts>;

export const ITEMS: Readonly<Record<ItemKind, ItemFacts>> = {
  ...TIMED_POTIONS,
  SWORD: facts("Basic Sword", 10, 10, "A quick, wide swing."),
  BOW: facts("Basic Bow", 10, 8, "Shoots from afar. Each tier adds an arrow."),
  DAGGER: facts("Basic Dagger", 20, 1, "Thrown fast, and used up."),
  AXE: facts("Basic Axe", 2, 12, "Slow and heavy, with a long reach."),
  HEALTH_POTION: facts("Health Potion", 9, 10, "Heals at once."),
  REGENERATION: facts("Regeneration Potion", 9, 12, "Heals every second for 8 seconds."),
  UPGRADE_STONE: facts("Upgrade Stone", 9, 20, "Raises the weapon in your hand by a tier."),
  GOLD: facts("Gold", 99, 0, "Hermes takes nothing else."),
  SHIELD: facts("Shield", 1, 0, "For 30 seconds it stops every hit, and half of a boss's."),
  BALLISTIC_SHIELD: facts("Ballistic Shield", 1, 0, "A shield that returns a quarter of each hit."),
  INERT: facts("Keepsake", 1, 0, "It does nothing, but it is yours."),
};

export const itemNameOf = (kind: ItemKind, tier: number): string =>
  tier > 1 ? `${ITEMS[kind].name} (Tier ${tier})` : ITEMS[kind].name;

export interface Weapon {
  /** Added to the base attack of a swing, or dealt by each shot. */
  damage: ByTier;
  intervalSteps: ByTier;
  /** From the hero's middle to the nearest edge of an enemy that the swing still hits. */
  reach: ByTier;
  knockback: number;
  shoots?: { shot: ShotKind; count: ByTier; usedUp: boolean };
}

const pixels = (a: number, b: number, c: number): ByTier => [a * PIXEL, b * PIXEL, c * PIXEL];

export const BASE_ATTACK = 10;
export const FISTS: Weapon = {
  damage: [0, 0, 0],
  intervalSteps: [24, 24, 24],
  reach: pixels(16, 16, 16),
  knockback: 20,
};

export const WEAPONS: Readonly<Record<WeaponKind, Weapon>> = {
  SWORD: {
    damage: [10, 20, 30],
    intervalSteps: [24, 22, 20],
    reach: pixels(28, 31, 34),
    knockback: 36,
  },
  BOW: {
    ...FISTS,
    damage: [14, 12, 12],
    intervalSteps: [30, 28, 26],
    shoots: { shot: "arrow", count: [1, 2, 3], usedUp: false },
  },
  DAGGER: {
    ...FISTS,
    damage: [16, 24, 32],
    intervalSteps: [15, 13, 11],
    shoots: { shot: "dagger", count: [1, 1, 1], usedUp: true },
  },
  AXE: {
    damage: [24, 40, 56],
    intervalSteps: [38, 35, 32],
    reach: pixels(32, 35, 38),
    knockback: 60,
  },
};

export const isWeapon = (kind: string): kind is WeaponKind => Object.hasOwn(WEAPONS, kind);

export const SPECIAL_ATTACK = {
  name: "Heavy strike",
  description: "Triple damage to the nearest enemy in front of you.",
  multiplier: 3,
  reach: 40 * PIXEL,
  cooldownSteps: stepsIn(3),
} as const;

export const AREA_ATTACK = {
  name: "Whirlwind",
  description: "Double damage to every enemy around you.",
  multiplier: 2,
  reach: 48 * PIXEL,
  cooldownSteps: stepsIn(5),
} as const;

export const POTION_HEALING: ByTier = [30, 55, 80];
export const REGENERATION = { healPerTick: [5, 10, 15], steps: stepsIn(8) } as const;

export const SHIELD_STEPS = stepsIn(30);
export const BALLISTIC_RETURN_PERCENT = 25;

/** A hero with no perk, upgrade or buff. */
export const BASE_STATS = Object.freeze({
  maxHealth: 100,
  attack: BASE_ATTACK,
  damagePercent: 100,
  damageTakenPercent: 100,
  attackIntervalPercent: 100,
  speedPercent: 100,
  refillPercent: 100,
  healPerKill: 0,
  shieldSteps: SHIELD_STEPS,
});

export type Stats = Record<keyof typeof BASE_STATS, number>;

export const STARTING_GOLD = 50;
export const STARTING_KIT: readonly ItemSpec[] = [
  { kind: "SWORD" },
  { kind: "BOW" },
  { kind: "DAGGER", quantity: 20 },
];
