// One kind of item takes one slot: the best tier is on top, and the rest waits under it.
import { isLastingWeapon } from "../../../shared/content/bag.ts";
import type { Character } from "../state.ts";
import { type Item, stacksOnto } from "./item.ts";

type Bag = Pick<Character, "slots" | "stowed">;

/** Stacks under one slot. More than that take a slot of their own. */
const MOST_UNDER = 8;

/**
 * The bag with an item layered into the slot of its kind, if it can be. Of lasting weapons only a
 * starting one goes under: a spare is kept to be sold or given, so it has to be in reach.
 */
export function layered({ slots, stowed }: Bag, item: Item): Bag | undefined {
  const held = slots.filter((stack): stack is Item => stack?.kind === item.kind);
  const [top] = held;
  if (!top) return undefined;
  const alike = held.filter(({ tier }) => tier === item.tier);
  const covers = alike.length === 0 && item.tier > top.tier;
  if (isLastingWeapon(item.kind) && !(covers && top.starter)) return undefined;
  const overflows = item.kind !== "INERT" && alike.every((stack) => stacksOnto(item, stack));
  if (alike.length > 0 && !overflows) return undefined;

  const [filled, left] = covers ? [slots.with(slots.indexOf(top), item), top] : topUp(slots, item);
  // A starting stack stays apart, or it would be lost with the finds that it had joined.
  const [under, rest] = left && !left.starter ? topUp(stowed, left) : [stowed, left];
  if (!rest) return { slots: filled, stowed: under };
  if (under.filter(({ kind }) => kind === item.kind).length >= MOST_UNDER) return undefined;
  return { slots: filled, stowed: [...under, { ...rest }] };
}

/** Fills the stacks that an item goes onto, and gives what is left of it. */
export function topUp<Stack extends Item | undefined>(
  stacks: readonly Stack[],
  item: Item,
): [Stack[], Item | undefined] {
  let left = item.quantity;
  const filled = stacks.map((stack) => {
    if (!stack || !stacksOnto(item, stack)) return stack;
    const added = Math.min(left, stack.maxQuantity - stack.quantity);
    left -= added;
    return added > 0 ? { ...stack, quantity: stack.quantity + added } : stack;
  });
  return [filled, left > 0 ? { ...item, quantity: left } : undefined];
}

/** Takes out the best of what lay under a stack that is leaving, if that is the last of its kind. */
export function uncover(character: Character, leaving: Item): Item | undefined {
  const { slots, stowed } = character;
  const [best] = stowed.filter(({ kind }) => kind === leaving.kind).sort((a, b) => b.tier - a.tier);
  if (!best || slots.some((held) => held !== leaving && held?.kind === leaving.kind))
    return undefined;
  character.stowed = stowed.filter((stack) => stack !== best);
  return best;
}
