import { z } from "zod";
import { Refusal } from "./refusal.ts";

/** One game in a player's list. It says where to look; the game's roster says who belongs. */
export const Bookmark = z.object({
  id: z.string(),
  /** The slot that it was given, if it came as the player's own. */
  slot: z.int().nullable(),
  /** When it was written. A bookmark that has been written anew has another time. */
  at: z.number(),
  /** Its game is still being made, joined or brought back, and its slot is spoken for. */
  pending: z.boolean(),
});
export type Bookmark = z.infer<typeof Bookmark>;

/**
 * Puts a player's own games in their slots. One whose slot has been taken since, or no longer
 * exists, gets a free one or an extra one at the end: no game is ever left out.
 */
export function arrange<Owned extends Pick<Bookmark, "slot" | "at">>(
  owned: readonly Owned[],
  slotCount: number,
): (Owned | null)[] {
  const slots = new Array<Owned | null>(Math.max(slotCount, owned.length)).fill(null);
  const displaced: Owned[] = [];
  for (const game of owned.toSorted((one, other) => other.at - one.at)) {
    if (game.slot !== null && slots[game.slot] === null) slots[game.slot] = game;
    else displaced.push(game);
  }
  for (const game of displaced.reverse()) slots[slots.indexOf(null)] = game;
  return slots;
}

export class SlotTaken extends Refusal {
  constructor(message: string) {
    super("no_free_slot", message);
  }
}

/** `exactly` is the player's own choice; `preferably` gives way to the first free slot. */
export type SlotWish = { exactly?: number; preferably?: number | null };

export function chooseSlot(slots: readonly unknown[], { exactly, preferably }: SlotWish): number {
  if (exactly !== undefined && exactly >= slots.length) {
    throw new Refusal("bad_request", `There are only ${slots.length} slots.`);
  }
  if (!slots.includes(null)) {
    throw new SlotTaken(`All ${slots.length} slots are taken. Delete a game to free one.`);
  }
  if (exactly !== undefined && slots[exactly] !== null) {
    throw new SlotTaken(`Slot ${exactly + 1} already holds a game.`);
  }
  const wanted = exactly ?? preferably ?? -1;
  return slots[wanted] === null ? wanted : slots.indexOf(null);
}
