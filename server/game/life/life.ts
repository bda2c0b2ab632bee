import { z } from "zod";
import type { Level } from "../../../shared/content/levels/level.ts";
import { CHARACTER_FIELDS } from "../../../shared/fields.ts";
import { alterBody, MAX_STAMINA } from "../../../shared/movement/body.ts";
import type { Point } from "../../../shared/movement/units.ts";
import { choosePerks, whyNotPerks } from "../perks/perks.ts";
import { clampWithNote } from "../savedValues.ts";
import { characterSection } from "../saving/sections.ts";
import { lastShrineOf } from "../shrines/shrines.ts";
import type { Character, World } from "../state.ts";
import { accept, refuse, type System } from "../system.ts";
import { firstLevel, travel } from "../travel/stages.ts";

export const canRespawn = (character: Character): boolean =>
  character.lives > 0 && character.lastShrineId !== null;

function revive(character: Character, level: Level, at: Point, world: World): void {
  character.activity = "playing";
  character.health = character.stats.maxHealth;
  alterBody(character.body, { stamina: MAX_STAMINA, staminaRestSteps: 0 });
  travel(character, level, at, world);
}

export const life = {
  sections: [
    characterSection({
      key: "health",
      progress: [(character) => character.health === 0],
      volatile: true,
      schema: z.int().min(0),
      capture: (character) => character.health,
      restore(character, saved, _world, note) {
        character.health = clampWithNote(saved, character.stats.maxHealth, "health", note);
        if (saved === 0) character.activity = "dead";
      },
    }),
  ],

  actions: {
    respawn(character, _action, world) {
      const last = lastShrineOf(character, world);
      if (!last) return refuse("You have not touched a shrine yet.");
      if (character.lives === 0) return refuse("You have no lives left.");
      character.lives--;
      revive(character, last.level, last.shrine, world);
      return accept();
    },

    tryAgain(character, { perks }, world) {
      const reason = whyNotPerks(character, perks);
      if (reason) return refuse(reason);
      choosePerks(character, perks, world);
      character.lives = CHARACTER_FIELDS.lives.start;
      // Or one more death would lead straight back to it.
      character.lastShrineId = null;
      const level = firstLevel(world);
      revive(character, level, level.spawn, world);
      return accept();
    },
  },
} satisfies System;
