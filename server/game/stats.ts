import { BASE_STATS } from "../../shared/content/items.ts";
import { alterBody } from "../../shared/movement/body.ts";
import type { Character, World } from "./state.ts";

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
