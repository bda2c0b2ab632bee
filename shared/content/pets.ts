import { stepsIn, TILE } from "../movement/units.ts";
import type { PetName } from "./ids.ts";

export const PET_INTERVAL_STEPS = stepsIn(0.8);
export const PET_RANGE = 11 * TILE;

/** A pet shoots the enemy that its owner last hit, with the shot of its own name. */
export const PETS: Readonly<
  Record<PetName, { description: string; price: number; damage: number }>
> = {
  Bird: { description: "Shoots straight at the enemy you last hit.", price: 20, damage: 5 },
  Bat: { description: "Its weaving shots sweep a wider path.", price: 30, damage: 6 },
  Spirit: { description: "Its shots seek their mark, even through walls.", price: 40, damage: 7 },
};
