import { z } from "zod";
import { REGENERATION } from "../../../shared/content/items.ts";
import { STEPS_PER_SECOND } from "../../../shared/movement/units.ts";
import { heal } from "../life/health.ts";
import { savedInt, savedSecondsAsSteps, secondsOf } from "../savedValues.ts";
import { characterSection } from "../saving/sections.ts";
import type { Character } from "../state.ts";
import type { System } from "../system.ts";

/** Returns false while a stronger one is running. */
export function startRegeneration(character: Character, healPerTick: number): boolean {
  if (healPerTick < character.regenHealPerTick) return false;
  character.regenHealPerTick = healPerTick;
  character.regenSteps = REGENERATION.steps;
  return true;
}

function stop(character: Character): void {
  character.regenHealPerTick = 0;
  character.regenSteps = 0;
}

export const regeneration = {
  sections: [
    characterSection({
      key: "regeneration",
      progress: [(character) => character.regenHealPerTick],
      volatile: true,
      schema: z.object({
        regenHealPerTick: savedInt(0, Math.max(...REGENERATION.healPerTick)),
        regenRemainingSeconds: savedSecondsAsSteps(REGENERATION.steps),
      }),
      capture: ({ regenHealPerTick, regenSteps }) => ({
        regenHealPerTick,
        regenRemainingSeconds: secondsOf(regenSteps),
      }),
      restore(character, { regenHealPerTick, regenRemainingSeconds: steps }) {
        if (regenHealPerTick === 0 || steps === 0) return;
        character.regenHealPerTick = regenHealPerTick;
        character.regenSteps = steps;
      },
    }),
  ],

  stepCharacter(character) {
    if (character.regenSteps === 0) return;
    if (--character.regenSteps % STEPS_PER_SECOND === 0)
      heal(character, character.regenHealPerTick);
    if (character.regenSteps === 0) stop(character);
  },

  onDeath: stop,
} satisfies System;
