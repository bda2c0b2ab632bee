import type { ItemKind } from "./ids.ts";
import type { ItemSpec } from "./items.ts";

export type LootEntry = ItemSpec & { weight: number };

/** How many of a level's loot spots its seed fills. */
export const LOOT_PER_LEVEL = 8;
/** Their first loot is always a Shield. One in every side room would win every boss fight. */
export const LEVELS_WITH_A_SHIELD: readonly string[] = ["level1", "level2", "level3"];

/** By rank: how the finds of a level are shared between the three tiers. */
const TIER_SHARES = [
  [9, 1, 0],
  [3, 6, 1],
  [1, 4, 5],
];

const LOOT_TABLES = TIER_SHARES.map((shares, below): readonly LootEntry[] => {
  const tiers = (kind: ItemKind, weight: number, quantity = 1): LootEntry[] =>
    shares.map((share, index) => ({ kind, tier: index + 1, quantity, weight: weight * share }));
  const entries: LootEntry[] = [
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
    { kind: "UPGRADE_STONE", weight: 30 * below },
    { kind: "GOLD", quantity: 10, weight: 120 },
    { kind: "GOLD", quantity: 25, weight: 50 },
    { kind: "SHIELD", weight: 25 },
    { kind: "BALLISTIC_SHIELD", weight: 30 },
  ];
  return entries.filter(({ weight }) => weight > 0);
});

export const lootTableOf = (rank: number) => LOOT_TABLES[rank - 1] as readonly LootEntry[];

/** The first bosses leave a tier-2 weapon. Upgrade Stones, and so tier 3, come higher up. */
const TROPHIES: Readonly<Record<string, ItemSpec>> = {
  cerberus: { kind: "SWORD", tier: 2 },
  "queen-medusa": { kind: "BOW", tier: 2 },
  asterion: { kind: "AXE", tier: 2 },
  "shade-general": { kind: "DAGGER", tier: 2, quantity: 20 },
  polyphemus: { kind: "AXE", tier: 2 },
};

export const bossDropsOf = (bossKind: string, rank: number): ItemSpec[] => [
  TROPHIES[bossKind] ?? { kind: "UPGRADE_STONE" },
  { kind: "HEALTH_POTION", tier: rank },
];

export const POTION_DROP_CHANCE = 0.12;
