import { isLastingWeapon } from "../../../shared/content/bag.ts";
import { isWeapon } from "../../../shared/content/items.ts";
import { MAX_COUNT } from "../../../shared/fields.ts";
import type { Character, World } from "../state.ts";
import { recordDeed } from "../system.ts";
import { type Item, stacksOnto } from "./item.ts";

export const NO_ROOM = "You have no room for that.";

const starterOutdoneBy = ({ kind, tier }: Item, { slots }: Character) =>
  isLastingWeapon(kind)
    ? slots.find((held) => held?.starter && held.kind === kind && held.tier < tier)
    : undefined;

export function canTake(character: Character, item: Item): boolean {
  if (item.kind === "GOLD") return character.gold + item.quantity <= MAX_COUNT;
  if (item.kind === "SHIELD") return !character.shieldHeld;
  if (item.kind === "BALLISTIC_SHIELD") return !character.ballisticShieldHeld;
  if (starterOutdoneBy(item, character)) return true;
  let room = 0;
  for (const stack of character.slots) {
    if (!stack) room += item.maxQuantity;
    else if (stacksOnto(item, stack)) room += stack.maxQuantity - stack.quantity;
  }
  return room >= item.quantity;
}

/** For an item that `canTake` allows. */
export function take(character: Character, item: Item, world: World): void {
  if (item.kind === "GOLD") character.gold += item.quantity;
  else if (item.kind === "SHIELD" || item.kind === "BALLISTIC_SHIELD") {
    character[item.kind === "SHIELD" ? "shieldHeld" : "ballisticShieldHeld"] = true;
    recordDeed(character, "shieldsCollected", 1, world);
  } else pack(character, item);
}

function pack(character: Character, item: Item): void {
  const outdone = starterOutdoneBy(item, character);
  if (outdone) {
    character.stowedWeapons = [...character.stowedWeapons, outdone];
    replaceStack(character, outdone, item);
    return;
  }
  const slots = [...character.slots];
  let left = item.quantity;
  for (const [index, stack] of slots.entries()) {
    if (!stack || !stacksOnto(item, stack)) continue;
    const added = Math.min(left, stack.maxQuantity - stack.quantity);
    slots[index] = { ...stack, quantity: stack.quantity + added };
    left -= added;
  }
  if (left > 0) slots[slots.indexOf(undefined)] = { ...item, quantity: left };
  character.slots = slots;
}

export function replaceStack(character: Character, stack: Item, by: Item | undefined): void {
  character.slots = character.slots.with(character.slots.indexOf(stack), by);
}

/** The starting weapon that takes the place of the last of its kind. */
function bringBack(character: Character, leaving: Item): Item | undefined {
  const { slots, stowedWeapons } = character;
  const starter = stowedWeapons.find(({ kind }) => kind === leaving.kind);
  if (!starter || slots.some((held) => held !== leaving && held?.kind === leaving.kind)) return;
  character.stowedWeapons = stowedWeapons.filter((each) => each !== starter);
  return starter;
}

/** Takes some of a stack out of the slot that holds it. */
export function takeOut(character: Character, stack: Item, quantity: number): Item {
  const left = stack.quantity - quantity;
  replaceStack(
    character,
    stack,
    left > 0 ? { ...stack, quantity: left } : bringBack(character, stack),
  );
  return { ...stack, quantity };
}

/** When the chosen weapon is gone, the first one carried takes its place. */
export function weaponInHand({ slots, weaponSlot }: Character): Item | undefined {
  const chosen = slots[weaponSlot - 1];
  return chosen && isWeapon(chosen.kind)
    ? chosen
    : slots.find((item) => item && isWeapon(item.kind));
}

/** From 1, or 0 with no weapon. */
export function slotInHand(character: Character): number {
  const weapon = weaponInHand(character);
  return weapon ? character.slots.indexOf(weapon) + 1 : 0;
}

export const EMPTY_SLOT = "That slot is empty.";
export const tooFew = ({ quantity }: Item): string => `You have only ${quantity}.`;
