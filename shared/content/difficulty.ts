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
  },
};

/** Players reach Olympus with better weapons, so the same kind of boss has more health there. */
export const OLYMPUS_BOSS_HEALTH = 1.8;

export const scaled = (value: number, multiplier: number): number =>
  Math.max(1, Math.round(value * multiplier));
