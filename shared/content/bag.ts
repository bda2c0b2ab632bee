// The bag's rules that a screen foretells and the server applies.
import type { ItemKind } from "./ids.ts";
import { isWeapon } from "./items.ts";

export interface Stack {
  kind: ItemKind | "";
  tier: number;
  quantity: number;
  sellPrice: number;
  starter: boolean;
}

type Slots = Iterable<Stack | undefined>;

/** Daggers are used up, so more of them are always welcome. */
export const isLastingWeapon = (kind: string): boolean => isWeapon(kind) && kind !== "DAGGER";

/** A weapon that is no better than one carried is taken only on purpose, to be sold or given. */
export const isOutdone = (found: { kind: string; tier: number }, slots: Slots): boolean =>
  isLastingWeapon(found.kind) &&
  [...slots].some((stack) => stack?.kind === found.kind && stack.tier >= found.tier);

interface Bag {
  slots: Slots;
  stowed: Iterable<Stack>;
  activeSlot: number;
  weaponSlot: number;
}

/**
 * The slot, from 1, that a full bag gives up for something on the ground: the selected one, or
 * else the one worth least. Never the weapon in hand, a starting one, or a stack with more under
 * it. 0 if there is none.
 */
export function slotToSwap({ slots, stowed, activeSlot, weaponSlot }: Bag): number {
  const coversMore = (kind: string) => [...stowed].some((stack) => stack.kind === kind);
  const costs = [...slots].map((stack, index) => {
    if (!stack?.kind || stack.starter || index + 1 === weaponSlot || coversMore(stack.kind))
      return Infinity;
    return index + 1 === activeSlot ? -1 : stack.sellPrice * stack.quantity;
  });
  const least = Math.min(...costs);
  return least < Infinity ? costs.indexOf(least) + 1 : 0;
}
