import { stepsIn } from "../movement/units.ts";

export const BUFF_STEPS = stepsIn(20);

/**
 * The timed potions. A row is the whole of one: its item, its effect, and what a save calls both.
 * `percent` scales one of the hero's stats at each tier, and further from 100 is stronger.
 */
export const BUFFS = {
  DAMAGE: {
    name: "Might",
    scales: "damagePercent",
    percent: [150, 200, 250],
    potion: "DAMAGE_BUFF",
    potionName: "Damage Potion",
    description: "Your attacks hit harder for 20 seconds.",
    sellPrice: 15,
  },
  SPEED: {
    name: "Haste",
    scales: "speedPercent",
    percent: [125, 150, 175],
    potion: "SPEED_BUFF",
    potionName: "Speed Potion",
    description: "You run faster for 20 seconds.",
    sellPrice: 15,
  },
  RESISTANCE: {
    name: "Resistance",
    scales: "damageTakenPercent",
    percent: [70, 40, 20],
    potion: "RESISTANCE",
    potionName: "Resistance Potion",
    description: "You take less damage for 20 seconds.",
    sellPrice: 12,
  },
} as const;
