// What every boss has in common, and the moves that they are put together from.
import type { ShotKind } from "../shots.ts";
import {
  type CreatureKind,
  creatureKind,
  type Declaration,
  type Move,
  type Pattern,
  rush,
  shoot,
  type Tuning,
} from "./creatureKind.ts";

/** What a boss takes of a blow, except in the pause after one of its moves. */
export const GUARDED_DAMAGE_SHARE = 0.4;
/** What a shield of any kind lets through of a boss's blow. */
export const SHIELDED_DAMAGE_PERCENT = 50;

const FURY_STEPS = 360;

/** Marks wherever the heroes stand, through any wall. This is what answers a perch. */
export const hunt = (name: string, mark: ShotKind, tuning: Tuning): Move =>
  shoot(name, mark, "under", {
    windupSteps: 24,
    activeSteps: 36 * (tuning.volleys ?? 1),
    recoverSteps: 50,
    cooldownSteps: 330,
    ...tuning,
  });

export const march = (name: string, mark: ShotKind, tuning: Tuning): Move =>
  shoot(name, mark, "march", {
    rangeTiles: 12,
    volleys: 4,
    activeSteps: 40,
    recoverSteps: 70,
    cooldownSteps: 400,
    ...tuning,
  });

export const stamp = (name: string, tuning: Tuning): Move =>
  shoot(name, "shockwave", "around", {
    rangeTiles: 9,
    windupSteps: 44,
    recoverSteps: 50,
    cooldownSteps: 330,
    ...tuning,
  });

export const volley = (name: string, shot: ShotKind, tuning: Tuning): Move =>
  shoot(name, shot, "aimed", {
    minRangeTiles: 3.5,
    rangeTiles: 13,
    windupSteps: 42,
    recoverSteps: 50,
    cooldownSteps: 200,
    ...tuning,
  });

export const swipe = (name: string, tuning: Tuning): Move =>
  rush(name, {
    rangeTiles: 3,
    windupSteps: 40,
    speed: 20,
    reachPixels: 22,
    recoverSteps: 56,
    cooldownSteps: 150,
    ...tuning,
  });

export const charge = (tuning: Tuning): Move =>
  rush("Charge", {
    minRangeTiles: 4,
    rangeTiles: 14,
    windupSteps: 46,
    speed: 68,
    activeSteps: 44,
    recoverSteps: 90,
    cooldownSteps: 280,
    ...tuning,
  });

/** Six seconds in which there is only dodging, and then a long opening. */
export const fury = (name: string, shot: ShotKind, pattern: Pattern, tuning: Tuning): Move =>
  shoot(name, shot, pattern, {
    isFury: true,
    windupSteps: 50,
    activeSteps: FURY_STEPS,
    volleys: 5,
    recoverSteps: 130,
    ...tuning,
  });

type Shared = "gait" | "heavy" | "phasesAtPercent" | "gold" | "score";

/** Each fury begins a phase, and the phases share the boss's health equally. */
export function bossKind(
  declared: Omit<Declaration, Shared> & Partial<Declaration> & { furies: readonly Move[] },
): CreatureKind {
  const { furies, moves } = declared;
  return creatureKind({
    gait: "walk",
    heavy: true,
    gold: 12,
    score: 500,
    phasesAtPercent: furies.map((_, index) => 100 - (100 * (index + 1)) / (furies.length + 1)),
    ...declared,
    moves: [...moves, ...furies.map((move, index) => ({ ...move, fromPhase: index + 1 }))],
  });
}
