import type { UpgradeId } from "./ids.ts";

/** Each list has one entry per tier. Buying again raises the tier. */
export interface Upgrade {
  name: string;
  description: string;
  prices: readonly number[];
  strengths: readonly number[];
  /** Seconds add up from tier to tier; a count of kills replaces the one before. */
  endsBy: "seconds" | "kills";
  lasts: readonly number[];
}

export const UPGRADES: Readonly<Record<UpgradeId, Upgrade>> = {
  sword_damage: {
    name: "Sword Damage",
    description: "Adds 5, 10 or 15 to every swing, for a number of kills.",
    prices: [40, 35, 30],
    strengths: [5, 10, 15],
    endsBy: "kills",
    lasts: [6, 10, 14],
  },
  attack_speed: {
    name: "Attack Speed",
    description: "Shortens the time between attacks, for a number of kills.",
    prices: [50, 45, 40],
    strengths: [80, 65, 50],
    endsBy: "kills",
    lasts: [6, 10, 14],
  },
  shield_durability: {
    name: "Shield Durability",
    description: "Absorbs the next 3, 5 or 8 hits, for a time.",
    prices: [30, 25, 25],
    strengths: [3, 5, 8],
    endsBy: "seconds",
    lasts: [40, 45, 55],
  },
  regen_on_kill: {
    name: "Regen on Kill",
    description: "Each kill heals you by 5 or 10, for a time.",
    prices: [60, 50],
    strengths: [5, 10],
    endsBy: "seconds",
    lasts: [60, 60],
  },
  player_speed: {
    name: "Swift Feet",
    description: "You run 15, 30 or 50% faster, for a time.",
    prices: [35, 30, 25],
    strengths: [115, 130, 150],
    endsBy: "seconds",
    lasts: [30, 30, 30],
  },
  endurance: {
    name: "Endurance",
    description: "Stamina refills up to two and a half times as fast, for a time.",
    prices: [20, 20, 20],
    strengths: [160, 200, 250],
    endsBy: "seconds",
    lasts: [45, 45, 45],
  },
};
