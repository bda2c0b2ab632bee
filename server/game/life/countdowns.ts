import type { System } from "../system.ts";

/** The timers whose end needs no rule. One hook for them all costs a step less than one each. */
export const countdowns = {
  stepCharacter(character) {
    if (character.attackCooldownSteps > 0) character.attackCooldownSteps--;
    if (character.specialCooldownSteps > 0) character.specialCooldownSteps--;
    if (character.areaCooldownSteps > 0) character.areaCooldownSteps--;
    if (character.freezeCooldownSteps > 0) character.freezeCooldownSteps--;
    if (character.protectedSteps > 0) character.protectedSteps--;
    if (character.shieldSteps > 0) character.shieldSteps--;
    if (character.ballisticShieldSteps > 0) character.ballisticShieldSteps--;
  },
} satisfies System;
