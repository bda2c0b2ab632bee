import { z } from "zod";
import { type Listing, STALL_LISTINGS } from "../../../shared/content/shop.ts";
import { randomFrom } from "../../../shared/random.ts";
import { knownIds, savedIds } from "../savedValues.ts";
import { characterSection } from "../saving/sections.ts";
import { buy, SOLD_OUT } from "../shop/shop.ts";
import type { Character, World } from "../state.ts";
import { refuse, type System } from "../system.ts";
import { levelOf } from "../travel/stages.ts";
import { inReach } from "../travel/terrain.ts";

/** What a shop room sells follows from the Labyrinth's seed. */
export function stallsOf(character: Character, world: World) {
  const { level } = character.stage;
  if (level.stalls.length === 0) return [];
  const listings = randomFrom(world.labyrinthPlan.seed, "stalls", level.id).shuffled(
    STALL_LISTINGS,
  );
  return level.stalls.map((spot, index) => ({
    ...spot,
    listing: listings[index % listings.length] as Listing,
    inStock: character.shopRoomItems.get(level.id)?.includes(spot.id) ?? true,
  }));
}

export const stalls = {
  sections: [
    characterSection({
      key: "shopRoomItems",
      progress: [(character) => character.shopRoomItems],
      schema: z.record(z.string(), savedIds),
      capture: (character) =>
        Object.fromEntries(Array.from(character.shopRoomItems, ([room, ids]) => [room, [...ids]])),
      restore(character, saved, world, note) {
        const stallsIn = (room: string) => levelOf(room, world)?.stalls ?? [];
        const known = (ids: string[], exists: (id: string) => boolean) => [
          ...knownIds(ids, exists, "shopRoomItems", note),
        ];
        character.shopRoomItems = new Map(
          known(Object.keys(saved), (room) => stallsIn(room).length > 0).map((room) => {
            const stalls = stallsIn(room).map(({ id }) => id);
            return [room, known(saved[room] ?? [], (id) => stalls.includes(id))];
          }),
        );
      },
    }),
  ],

  actions: {
    buyFromStall(character, { id }, world) {
      const { stage } = character;
      const all = stallsOf(character, world);
      const stall = all.find((each) => each.id === id);
      if (!stall || !inReach(character.body, stall)) return refuse("That stall is out of reach.");
      if (!stall.inStock) return refuse(SOLD_OUT);
      const outcome = buy(character, stall.listing, world);
      if (outcome.ok) {
        const left = all.filter((each) => each.inStock && each !== stall).map((each) => each.id);
        character.shopRoomItems = new Map(character.shopRoomItems).set(stage.level.id, left);
      }
      return outcome;
    },
  },
} satisfies System;
