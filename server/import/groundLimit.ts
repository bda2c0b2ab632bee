import { LIMITS } from "../../shared/protocol/limits.ts";
import { fieldOf } from "./conform.ts";
import type { Tree } from "./looseJson.ts";
import { tooMuch } from "./problems.ts";

/** The whole file is refused, because leaving items out would lose them. */
export function requireRoomOnGround(world: Tree | undefined, allowance = 0): void {
  const items = fieldOf(world, "droppedLoot");
  if (Array.isArray(items) && items.length > LIMITS.groundItems + allowance) {
    throw tooMuch(`${items.length} items on the ground: the limit is ${LIMITS.groundItems}`);
  }
}
