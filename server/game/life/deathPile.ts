// Where a hero's belongings dropped, remembered until the hero has been back there.
import { z } from "zod";
import { savedId, savedTilesAsSubpixels, tilesOf } from "../savedValues.ts";
import { characterSection } from "../saving/sections.ts";
import type { System } from "../system.ts";
import { safeGroundOf } from "../travel/position.ts";
import { inReach } from "../travel/terrain.ts";

export const deathPile = {
  sections: [
    characterSection({
      key: "deathPile",
      progress: [(character) => character.deathPile],
      schema: z
        .object({ level: savedId, x: savedTilesAsSubpixels, y: savedTilesAsSubpixels })
        .nullable(),
      capture: ({ deathPile: pile }) =>
        pile && { level: pile.level, x: tilesOf(pile.x), y: tilesOf(pile.y) },
      restore(character, saved) {
        character.deathPile = saved;
      },
    }),
  ],

  // A hero who falls with nothing is still led to the pile before.
  onDeath(character) {
    if (character.gold === 0 && character.slots.every((item) => !item || item.starter)) return;
    const { x, y } = safeGroundOf(character);
    character.deathPile = { level: character.stage.level.id, x, y };
  },

  stepCharacter(character) {
    const { deathPile: pile, stage, body } = character;
    if (pile?.level === stage.level.id && inReach(body, pile)) character.deathPile = null;
  },
} satisfies System;
