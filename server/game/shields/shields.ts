import { z } from "zod";
import { BALLISTIC_RETURN_PERCENT, SHIELD_STEPS } from "../../../shared/content/items.ts";
import { SHIELD_MASTER_STEPS } from "../../../shared/content/perks.ts";
import { hurtCreature } from "../combat/hurtCreature.ts";
import { dropAround } from "../ground/ground.ts";
import { createItem } from "../inventory/item.ts";
import { millisOf, savedMillisAsSteps } from "../savedValues.ts";
import { characterSection } from "../saving/sections.ts";
import { percentOf } from "../stats.ts";
import { accept, refuse, type System } from "../system.ts";
import { safeGroundOf } from "../travel/position.ts";

const held = z.boolean().default(false);
const remaining = savedMillisAsSteps(SHIELD_STEPS + SHIELD_MASTER_STEPS);

export const shields = {
  sections: [
    characterSection({
      key: "shields",
      progress: [
        (character) => character.shieldHeld,
        (character) => character.ballisticShieldHeld,
        (character) => character.shieldSteps > 0,
        (character) => character.ballisticShieldSteps > 0,
      ],
      volatile: true,
      schema: z.object({
        shieldHeld: held,
        shieldRemainingMillis: remaining,
        ballisticShieldHeld: held,
        ballisticShieldRemainingMillis: remaining,
      }),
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
    raiseShield(character, { kind }) {
      if (character.shieldSteps + character.ballisticShieldSteps > 0) {
        return refuse("A shield is already up.");
      }
      if (character.ballisticShieldHeld && kind !== "SHIELD") {
        character.ballisticShieldHeld = false;
        character.ballisticShieldSteps = character.stats.shieldSteps;
      } else if (character.shieldHeld && kind !== "BALLISTIC_SHIELD") {
        character.shieldHeld = false;
        character.shieldSteps = character.stats.shieldSteps;
      } else return refuse(kind ? "You have no such shield." : "You have no shield.");
      return accept();
    },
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
} satisfies System;
