import { MAX_COUNT } from "../../../shared/fields.ts";
import type { Outcome } from "../../../shared/protocol/actions.ts";
import { LIMITS } from "../../../shared/protocol/limits.ts";
import type { Character, World } from "../state.ts";
import { recordDeed, refuse, type System } from "../system.ts";

/** A removed member's gold stays in the world, so leaving and being invited again must run dry. */
const MAX_REPLACED_PURSES = LIMITS.members;

export const arePursesSpent = (world: World): boolean =>
  world.charactersRemoved >= MAX_REPLACED_PURSES;

export const tooDear = (character: Character, price: number): Outcome =>
  refuse(`That costs ${price} gold, and you have ${character.gold}.`);

export function pay(character: Character, price: number, world: World): void {
  character.gold -= price;
  recordDeed(character, "goldSpent", price, world);
}

export function earn(character: Character, amount: number): void {
  character.gold = Math.min(MAX_COUNT, character.gold + amount);
}

export const gold = {
  createCharacter(character, world) {
    if (arePursesSpent(world)) character.gold = 0;
  },

  onExpel(_character, world) {
    world.charactersRemoved = Math.min(MAX_COUNT, world.charactersRemoved + 1);
  },
} satisfies System;
