import { z } from "zod";
import { BALLISTIC_RETURN_PERCENT, SHIELD_STEPS } from "../../../shared/content/items.ts";
import { SHIELD_MASTER_STEPS } from "../../../shared/content/perks.ts";
import { hurtCreature } from "../combat/hurtCreature.ts";
import { dropAround } from "../ground/ground.ts";
import { createItem } from "../inventory/item.ts";
import { millisOf, savedMillisAsSteps } from "../savedValues.ts";
import { characterProgressed } from "../state.ts";
import { percentOf } from "../stats.ts";
import { accept, characterSection, refuse, type System } from "../system.ts";
import { safeGroundOf } from "../travel/position.ts";

declare module "../state.ts" {
  interface Character {
    /** Held and raised are independent: a second shield can be carried while one is up. */
    shieldHeld: boolean;
    shieldSteps: number;
    ballisticShieldHeld: boolean;
    ballisticShieldSteps: number;
  }
}

const held = z.boolean().default(false);
const remaining = savedMillisAsSteps(SHIELD_STEPS + SHIELD_MASTER_STEPS);

export const shields: System = {
  sections: [
    characterSection({
      key: "shields",
      phase: "post-player",
      after: ["health"],
      schema: z.object({
        shieldHeld: held,
        shieldRemainingMillis: remaining,
        ballisticShieldHeld: held,
        ballisticShieldRemainingMillis: remaining,
      }),
      fresh(character) {
        character.shieldHeld = false;
        character.shieldSteps = 0;
        character.ballisticShieldHeld = false;
        character.ballisticShieldSteps = 0;
      },
      capture: (character) => ({
        shieldHeld: character.shieldHeld,
        shieldRemainingMillis: millisOf(character.shieldSteps),
        ballisticShieldHeld: character.ballisticShieldHeld,
        ballisticShieldRemainingMillis: millisOf(character.ballisticShieldSteps),
      }),
      restore(character, saved) {
        character.shieldHeld = saved.shieldHeld;
        character.shieldSteps = saved.shieldRemainingMillis;
        character.ballisticShieldHeld = saved.ballisticShieldHeld;
        character.ballisticShieldSteps = saved.ballisticShieldRemainingMillis;
      },
    }),
  ],

  actions: {
    raiseShield(character, _action, world) {
      if (character.shieldSteps + character.ballisticShieldSteps > 0) {
        return refuse("A shield is already up.");
      }
      if (character.ballisticShieldHeld) {
        character.ballisticShieldHeld = false;
        character.ballisticShieldSteps = character.stats.shieldSteps;
      } else if (character.shieldHeld) {
        character.shieldHeld = false;
        character.shieldSteps = character.stats.shieldSteps;
      } else return refuse("You have no shield.");
      characterProgressed(character, world);
      return accept();
    },
  },

  stepCharacter(character) {
    if (character.shieldSteps + character.ballisticShieldSteps === 0) return;
    if (character.shieldSteps > 0 && --character.shieldSteps === 0) character.revision++;
    if (character.ballisticShieldSteps > 0 && --character.ballisticShieldSteps === 0) {
      character.revision++;
    }
  },

  blocksHit(character, damage, by, world) {
    if (character.ballisticShieldSteps === 0) return character.shieldSteps > 0;
    const returned = Math.max(1, percentOf(damage, BALLISTIC_RETURN_PERCENT));
    if (by) hurtCreature(by, returned, 0, character, world);
    return true;
  },

  onExpel(character, world) {
    const items = [];
    if (character.shieldHeld) items.push(createItem({ kind: "SHIELD" }));
    if (character.ballisticShieldHeld) items.push(createItem({ kind: "BALLISTIC_SHIELD" }));
    dropAround(character.stage, safeGroundOf(character), items, world);
  },
};
