import { BASE_ATTACK, SHIELD_STEPS } from "../../shared/content/items.ts";
import { alterBody } from "../../shared/movement/body.ts";
import { type Character, characterProgressed, type World } from "./state.ts";

export const BASE_STATS = Object.freeze({
  maxHealth: 100,
  attack: BASE_ATTACK,
  damagePercent: 100,
  damageTakenPercent: 100,
  attackIntervalPercent: 100,
  speedPercent: 100,
  refillPercent: 100,
  healPerKill: 0,
  shieldSteps: SHIELD_STEPS,
});

export type Stats = Record<keyof typeof BASE_STATS, number>;

export const percentOf = (value: number, percent: number): number =>
  Math.round((value * percent) / 100);

/** Derives the stats afresh from what is active, so no effect can outlive its cause. */
export function refreshStats(character: Character, world: World): void {
  const { stats, body } = character;
  Object.assign(stats, BASE_STATS);
  for (const modify of world.hooks.modifyStats) modify(stats, character, world);
  const { speedPercent, refillPercent } = stats;
  if (speedPercent !== body.speedPercent || refillPercent !== body.refillPercent) {
    alterBody(body, { speedPercent, refillPercent });
  }
}

export function effectsChanged(character: Character, world: World): void {
  refreshStats(character, world);
  characterProgressed(character, world);
}
