// One kind of item takes one slot: the best tier is on top, and the others wait under it.
import { isLastingWeapon } from "../../../shared/content/bag.ts";
import type { Character } from "../state.ts";
import { type Item, stacksOnto } from "./item.ts";

type Bag = Pick<Character, "slots" | "stowed">;

/**
 * The bag with an item layered into the slot of its kind, if it can be. Of lasting weapons only a
 * starting one goes under: a spare is kept to be sold or given, so it has to be in reach.
 */
export function layered({ slots, stowed }: Bag, item: Item): Bag | undefined {
  const held = slots.filter((stack): stack is Item => stack?.kind === item.kind);
  const [top] = held;
  if (!top || held.some(({ tier }) => tier === item.tier)) return undefined;
  const covers = item.tier > top.tier;
  if (isLastingWeapon(item.kind) && !(covers && top.starter)) return undefined;

  const lesser = covers ? top : item;
  const under = stowed.find(({ kind, tier }) => kind === lesser.kind && tier === lesser.tier);
  const quantity = lesser.quantity + (under?.quantity ?? 0);
  if (under && (covers || !stacksOnto(lesser, under) || quantity > under.maxQuantity))
    return undefined;
  return {
    slots: covers ? slots.with(slots.indexOf(top), item) : slots,
    stowed: [...stowed.filter((stack) => stack !== under), { ...(under ?? lesser), quantity }],
  };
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
