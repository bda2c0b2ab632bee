import { isWeapon } from "../../../shared/content/items.ts";
import { MAX_COUNT } from "../../../shared/fields.ts";
import type { Character, World } from "../state.ts";
import { recordDeed } from "../system.ts";
import { type Item, stacksOnto } from "./item.ts";
import { layered, topUp, uncover } from "./layers.ts";

export const NO_ROOM = "You have no room for that.";

export function canTake(character: Character, item: Item): boolean {
  if (item.kind === "GOLD") return character.gold + item.quantity <= MAX_COUNT;
  if (item.kind === "SHIELD") return !character.shieldHeld;
  if (item.kind === "BALLISTIC_SHIELD") return !character.ballisticShieldHeld;
  if (layered(character, item)) return true;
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
  const bag = layered(character, item);
  if (bag) {
    Object.assign(character, bag);
    return;
  }
  const [slots, left] = topUp(character.slots, item);
  if (left) slots[slots.indexOf(undefined)] = left;
  character.slots = slots;
}

export function replaceStack(character: Character, stack: Item, by: Item | undefined): void {
  character.slots = character.slots.with(character.slots.indexOf(stack), by);
}

/** Takes some of a stack out of the slot that holds it. */
export function takeOut(character: Character, stack: Item, quantity: number): Item {
  const left = stack.quantity - quantity;
  replaceStack(
    character,
    stack,
    left > 0 ? { ...stack, quantity: left } : uncover(character, stack),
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
