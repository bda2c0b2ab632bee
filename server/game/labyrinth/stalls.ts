import { z } from "zod";
import type { Level } from "../../../shared/content/levels/level.ts";
import { type Listing, STALL_LISTINGS } from "../../../shared/content/shop.ts";
import { randomFrom } from "../../../shared/random.ts";
import { knownIds, savedIds } from "../savedValues.ts";
import { buy, SOLD_OUT } from "../shop/shop.ts";
import type { World } from "../state.ts";
import { refuse, type System, worldSection } from "../system.ts";
import { levelOf } from "../travel/stages.ts";
import { inReach } from "../travel/terrain.ts";

declare module "../state.ts" {
  interface World {
    /** The ids of the stalls still stocked, for each shop room where something was bought. */
    shopRoomItems: Map<string, string[]>;
  }
}

/** What a shop room sells follows from the Labyrinth's seed. */
export function stallsOf(level: Level, world: World) {
  if (level.stalls.length === 0) return [];
  const listings = randomFrom(world.labyrinthPlan.seed, "stalls", level.id).shuffled(
    STALL_LISTINGS,
  );
  return level.stalls.map((spot, index) => ({
    ...spot,
    listing: listings[index % listings.length] as Listing,
    inStock: world.shopRoomItems.get(level.id)?.includes(spot.id) ?? true,
  }));
}

export const stalls: System = {
  sections: [
    worldSection({
      key: "shopRoomItems",
      phase: "pre-level",
      after: ["labyrinth"],
      schema: z.record(z.string(), savedIds),
      fresh(world) {
        world.shopRoomItems = new Map();
      },
      capture: (world) =>
        Object.fromEntries(Array.from(world.shopRoomItems, ([room, ids]) => [room, [...ids]])),
      restore(world, saved, note) {
        const stallsIn = (room: string) => levelOf(room, world)?.stalls ?? [];
        for (const room of knownIds(
          Object.keys(saved),
          (id) => stallsIn(id).length > 0,
          "shopRoomItems",
          note,
        )) {
          const ids = stallsIn(room).map(({ id }) => id);
          world.shopRoomItems.set(room, [
            ...knownIds(saved[room] ?? [], (id) => ids.includes(id), "shopRoomItems", note),
          ]);
        }
      },
    }),
  ],

  actions: {
    buyFromStall(character, { id }, world) {
      const { stage } = character;
      const all = stallsOf(stage.level, world);
      const stall = all.find((each) => each.id === id);
      if (!stall || !inReach(character.body, stall)) return refuse("That stall is out of reach.");
      if (!stall.inStock) return refuse(SOLD_OUT);
      const outcome = buy(character, stall.listing, world);
      if (outcome.ok) {
        const left = all.filter((each) => each.inStock && each !== stall);
        world.shopRoomItems.set(
          stage.level.id,
          left.map((each) => each.id),
        );
        stage.revision++;
      }
      return outcome;
    },
  },
};
