import { z } from "zod";
import { STARTING_GOLD } from "../../../shared/content/items.ts";
import type { Outcome } from "../../../shared/protocol/actions.ts";
import { LIMITS } from "../../../shared/protocol/limits.ts";
import { MAX_COUNT, savedInt } from "../savedValues.ts";
import { type Character, characterProgressed, type World } from "../state.ts";
import { characterSection, recordDeed, refuse, type System, worldSection } from "../system.ts";

declare module "../state.ts" {
  interface World {
    charactersRemoved: number;
  }
  interface Character {
    gold: number;
  }
}

/** A removed member's gold stays in the world, so leaving and being invited again must run dry. */
const MAX_REPLACED_PURSES = LIMITS.members;

export const tooDear = (character: Character, price: number): Outcome =>
  refuse(`That costs ${price} gold, and you have ${character.gold}.`);

export function pay(character: Character, price: number, world: World): void {
  character.gold -= price;
  recordDeed(character, "goldSpent", price, world);
  characterProgressed(character, world);
}

export function earn(character: Character, amount: number, world: World): void {
  character.gold = Math.min(MAX_COUNT, character.gold + amount);
  characterProgressed(character, world);
}

export const gold: System = {
  sections: [
    worldSection({
      key: "charactersRemoved",
      phase: "pre-level",
      schema: savedInt(0, MAX_COUNT),
      fresh(world) {
        world.charactersRemoved = 0;
      },
      capture: (world) => world.charactersRemoved,
      restore(world, saved) {
        world.charactersRemoved = saved;
      },
    }),

    characterSection({
      key: "gold",
      phase: "post-player",
      after: ["stamina"],
      schema: z.int().min(0).max(MAX_COUNT),
      fresh(character, world) {
        character.gold = world.charactersRemoved < MAX_REPLACED_PURSES ? STARTING_GOLD : 0;
      },
      capture: (character) => character.gold,
      restore(character, saved) {
        character.gold = saved;
      },
    }),
  ],

  onExpel(_character, world) {
    world.charactersRemoved = Math.min(MAX_COUNT, world.charactersRemoved + 1);
  },
};
