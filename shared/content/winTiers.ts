import type { WinTier } from "./ids.ts";

export const ZEUS_ID = "level3:boss";
export const LEGEND_QUESTS = 3;

export const WIN_TIER_FACTS: Readonly<
  Record<WinTier, { name: string; stars: number; description: string }>
> = {
  VICTORY: { name: "Victory", stars: 1, description: "Defeat Zeus." },
  GLORY: { name: "Glory", stars: 2, description: "Also defeat the boss of all eight side rooms." },
  LEGEND: { name: "Legend", stars: 3, description: "Also complete three quests." },
};

export const TORTOISE_CHAMPION = {
  name: "Tortoise Champion",
  description: "Find every tortoise.",
} as const;
