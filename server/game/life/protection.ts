import { savedSecondsAsSteps, secondsOf } from "../savedValues.ts";
import { characterSection } from "../saving/sections.ts";
import { PROTECTION_ON_ARRIVAL_STEPS } from "../state.ts";
import type { System } from "../system.ts";

/** A rejoin gives back what was left and no more, or rejoining would be a way never to be hurt. */
export const protection = {
  sections: [
    characterSection({
      key: "protectedSeconds",
      progress: [],
      volatile: true,
      schema: savedSecondsAsSteps(PROTECTION_ON_ARRIVAL_STEPS),
      capture: (character) => secondsOf(character.protectedSteps),
      restore(character, steps) {
        character.protectedSteps = steps;
      },
    }),
  ],
} satisfies System;
