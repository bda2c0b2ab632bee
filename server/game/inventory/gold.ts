import { z } from "zod";
import { STARTING_GOLD } from "../../../shared/content/items.ts";
import type { Outcome } from "../../../shared/protocol/actions.ts";
import { MAX_COUNT } from "../savedValues.ts";
import { type Character, characterProgressed, type World } from "../state.ts";
import { characterSection, recordDeed, refuse, type System } from "../system.ts";

declare module "../state.ts" {
  interface Character {
    gold: number;
  }
}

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
    characterSection({
      key: "gold",
      phase: "post-player",
      after: ["stamina"],
      schema: z.int().min(0).max(MAX_COUNT),
      fresh(character) {
        character.gold = STARTING_GOLD;
      },
      capture: (character) => character.gold,
      restore(character, saved) {
        character.gold = saved;
      },
    }),
  ],
};
