import type { ItemKind } from "../../shared/content/ids.ts";
import { itemNameOf } from "../../shared/content/items.ts";

export const withQuantity = (name: string, quantity: number): string =>
  quantity > 1 ? `${name} x${quantity}` : name;

/** What to call something on the ground or on a stall. Gold and tortoises speak for themselves. */
export function stackNameOf(stack: {
  kind: ItemKind | "TORTOISE" | "";
  tier: number;
  quantity: number;
}): string {
  const { kind, tier, quantity } = stack;
  if (!kind || kind === "GOLD" || kind === "TORTOISE") return "";
  return withQuantity(itemNameOf(kind, tier), quantity);
}
