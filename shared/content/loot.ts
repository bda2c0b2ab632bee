import type { ItemKind } from "./ids.ts";
import type { ItemSpec } from "./items.ts";

export type LootEntry = ItemSpec & { weight: number };

/** How many of a level's loot spots its seed fills. */
export const LOOT_PER_LEVEL = 8;
/** Their first loot is always a Shield. One in every side room would win every boss fight. */
export const LEVELS_WITH_A_SHIELD: readonly string[] = ["level1", "level2", "level3"];

const tiers = (kind: ItemKind, weight: number, quantity = 1): LootEntry[] =>
  [6, 3, 1].map((share, index) => ({ kind, tier: index + 1, quantity, weight: weight * share }));

export const LOOT_TABLE: readonly LootEntry[] = [
  ...tiers("HEALTH_POTION", 22),
  ...tiers("DAMAGE_BUFF", 5),
  ...tiers("SPEED_BUFF", 3),
  ...tiers("REGENERATION", 6),
  ...tiers("RESISTANCE", 5),
  ...tiers("DAGGER", 6, 10),
  ...tiers("AXE", 4),
  // Everyone starts with a tier-1 sword and bow.
  ...tiers("SWORD", 8).slice(1),
  ...tiers("BOW", 8).slice(1),
  { kind: "UPGRADE_STONE", weight: 50 },
  { kind: "GOLD", quantity: 10, weight: 120 },
  { kind: "GOLD", quantity: 25, weight: 50 },
  { kind: "SHIELD", weight: 25 },
  { kind: "BALLISTIC_SHIELD", weight: 30 },
];

export const BOSS_DROPS: readonly ItemSpec[] = [
  { kind: "UPGRADE_STONE" },
  { kind: "HEALTH_POTION" },
];
export const POTION_DROP_CHANCE = 0.12;
