import type { Difficulty } from "./ids.ts";

/** Multipliers for hostile creatures, and for the healing of Regen on Kill. */
export interface DifficultyRules {
  name: string;
  description: string;
  health: number;
  damage: number;
  cooldown: number;
  windup: number;
  gold: number;
  healOnKill: number;
  /** Not a multiplier: how many of its side bosses open a level's exit. */
  bossesPerExit: number;
}

export const DIFFICULTY_RULES: Readonly<Record<Difficulty, DifficultyRules>> = {
  EASY: {
    name: "Easy",
    description: "Weaker enemies that give more warning.",
    health: 0.65,
    damage: 0.6,
    cooldown: 1.25,
    windup: 1.25,
    gold: 1,
    healOnKill: 1,
    bossesPerExit: 1,
  },
  NORMAL: {
    name: "Normal",
    description: "The climb as the gods intended.",
    health: 1,
    damage: 1,
    cooldown: 1,
    windup: 1,
    gold: 1,
    healOnKill: 1,
    bossesPerExit: 2,
  },
  HARD: {
    name: "Hard",
    description: "Tougher, quicker enemies that carry more gold.",
    health: 1.4,
    damage: 1.5,
    cooldown: 0.8,
    windup: 0.85,
    gold: 1.5,
    healOnKill: 1.5,
    bossesPerExit: 3,
  },
};

const DANGERS = [
  { health: 1, damage: 1 },
  { health: 1.5, damage: 1.25 },
  { health: 2, damage: 1.5 },
] as const;

/** Multipliers for the enemies of a level, by its rank. */
export const dangerAt = (rank: number) => DANGERS[rank - 1] ?? DANGERS[0];

/** Each hero beyond the first who is in the fight adds this share of an enemy's health. */
export const TOUGHNESS_PER_ALLY = { boss: 1, other: 0.8 } as const;

export const scaled = (value: number, multiplier: number): number =>
  Math.max(1, Math.round(value * multiplier));
