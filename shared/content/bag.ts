// The bag's rules that a screen foretells and the server applies.
import type { ItemKind } from "./ids.ts";
import { isWeapon, STARTING_KIT } from "./items.ts";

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

const KIT_WEAPONS = STARTING_KIT.map(({ kind }) => kind).filter(isLastingWeapon);

/** A weapon that is no better than one carried is taken only on purpose, to be sold or given. */
export const isOutdone = (found: { kind: string; tier: number }, slots: Slots): boolean =>
  isLastingWeapon(found.kind) &&
  [...slots].some((stack) => stack?.kind === found.kind && stack.tier >= found.tier);

/**
 * The slot, from 1, that a full bag gives up for something on the ground: the selected one, or
 * else the one worth least. Never the weapon in hand, a starting one or the only sword or bow.
 * 0 if there is none.
 */
export function slotToSwap(slots: Slots, activeSlot: number, weaponSlot: number): number {
  const stacks = [...slots];
  const isNeeded = (kind: string) =>
    KIT_WEAPONS.some((each) => each === kind) &&
    stacks.filter((stack) => stack?.kind === kind).length === 1;
  const costs = stacks.map((stack, index) => {
    if (!stack?.kind || stack.starter || index + 1 === weaponSlot || isNeeded(stack.kind))
      return Infinity;
    return index + 1 === activeSlot ? -1 : stack.sellPrice * stack.quantity;
  });
  const least = Math.min(...costs);
  return least < Infinity ? costs.indexOf(least) + 1 : 0;
}
