import { stepsIn } from "../movement/units.ts";
import type { PerkId } from "./ids.ts";
import type { Deed } from "./quests.ts";

export const MAX_ACTIVE_PERKS = 2;

export interface Perk {
  name: string;
  description: string;
  /** How it is unlocked, in words. */
  unlock: string;
  deed: Deed;
  goal: number;
}

export const PERKS: Readonly<Record<PerkId, Perk>> = {
  shieldMaster: {
    name: "Shield Enhancement",
    description: "A raised shield lasts 10 seconds longer.",
    unlock: "Collect 5 shields",
    deed: "shieldsCollected",
    goal: 5,
  },
  thickSkin: {
    name: "Max Health",
    description: "50 more health.",
    unlock: "Defeat 10 enemies",
    deed: "enemiesKilled",
    goal: 10,
  },
  timeLord: {
    name: "Time Freeze",
    description: "Freeze every enemy in the level for 5 seconds.",
    unlock: "Find a tortoise",
    deed: "tortoisesFound",
    goal: 1,
  },
  snatcher: {
    name: "Loot Drop",
    description: "Every enemy you defeat drops something extra.",
    unlock: "Spend 120 gold",
    deed: "goldSpent",
    goal: 120,
  },
};

export const SHIELD_MASTER_STEPS = stepsIn(10);
export const THICK_SKIN_HEALTH = 50;
/** The cooldown starts with the freeze. */
export const TIME_FREEZE = { steps: stepsIn(5), cooldownSteps: stepsIn(25) } as const;
