import { z } from "zod";
import { Mode } from "../../../shared/movement/body.ts";
import { PIXEL, type Point } from "../../../shared/movement/units.ts";
import { LIMITS } from "../../../shared/protocol/limits.ts";
import { captureItem, type Item, restoreItem, savedItem } from "../inventory/item.ts";
import { savedId, savedTilesAsSubpixels, tilesOf } from "../savedValues.ts";
import type { Character, Stage, World } from "../state.ts";
import { characterSection, type System, worldSection } from "../system.ts";
import { safeGroundOf } from "../travel/position.ts";
import { firstLevel, levelFinder } from "../travel/stages.ts";
import { floorUnder, isInside } from "../travel/terrain.ts";
import { placePickup } from "./pickups.ts";

interface DroppedItem extends Point {
  readonly level: string;
  readonly item: Item;
}

declare module "../state.ts" {
  interface World {
    /** Everything dropped during play, in every level, oldest first. */
    droppedLoot: Set<DroppedItem>;
  }
}

const PILE_SPACING = 9 * PIXEL;

export const GROUND_FULL = `The ground already holds the limit of ${LIMITS.groundItems} items.`;
export const groundIsFull = (world: World): boolean => world.droppedLoot.size >= LIMITS.groundItems;

function show(dropped: DroppedItem, stage: Stage, world: World): void {
  placePickup(stage, dropped, dropped.item, () => world.droppedLoot.delete(dropped));
}

function lay(level: string, { x, y }: Point, item: Item, world: World): void {
  const dropped = { level, x, y, item: { ...item, starter: false } };
  world.droppedLoot.add(dropped);
  const stage = world.stages.get(level);
  if (stage) show(dropped, stage, world);
}

/** Spreads items to both sides of a point on the floor, as far as that floor goes. */
export function dropAround({ level }: Stage, at: Point, items: readonly Item[], world: World) {
  const ends = [at.x, at.x];
  for (const [index, item] of items.entries()) {
    const side = index % 2;
    const x = (ends[side] as number) + (side ? PILE_SPACING : -PILE_SPACING);
    if (index > 0 && floorUnder(level.grid, { x, y: at.y })?.y === at.y) ends[side] = x;
    lay(level.id, { x: ends[side] as number, y: at.y }, item, world);
    world.outbox.progress = true;
  }
}

export function dropByHand(character: Character, item: Item, world: World): void {
  const { body, stage } = character;
  const underfoot = body.mode === Mode.ground ? floorUnder(stage.level.grid, body) : undefined;
  const at = underfoot?.y === body.y ? underfoot : safeGroundOf(character);
  dropAround(stage, at, [item], world);
  character.droppedAtX = at.x;
}

export const ground: System = {
  // Only a slot can hold a starting weapon.
  transient: ["world.droppedLoot.item.starter"],
  sections: [
    worldSection({
      key: "droppedLoot",
      phase: "post-player",
      after: ["regeneration"],
      schema: z.array(
        z.object({
          level: savedId.default(""),
          x: savedTilesAsSubpixels.prefault(-1),
          y: savedTilesAsSubpixels.prefault(-1),
          item: savedItem,
        }),
      ),
      fresh(world) {
        world.droppedLoot = new Set();
      },
      capture: (world) =>
        Array.from(world.droppedLoot, ({ level, x, y, item }) => ({
          level,
          x: tilesOf(x),
          y: tilesOf(y),
          item: captureItem(item),
        })),
      restore(world, saved, note) {
        const findLevel = levelFinder(world);
        for (const entry of saved) {
          const item = restoreItem(entry.item, note);
          const found = findLevel(entry.level);
          const at = found && isInside(found.grid, entry) && floorUnder(found.grid, entry);
          const level = found ?? firstLevel(world);
          if (!at)
            note(
              `${JSON.stringify(item.name)} lay out of reach and is now at the start of ${level.name}`,
            );
          lay(level.id, at || level.spawn, item, world);
        }
      },
    }),

    characterSection({
      key: "droppedAtX",
      phase: "pre-level",
      schema: savedTilesAsSubpixels.nullable(),
      fresh(character) {
        character.droppedAtX = null;
      },
      capture: ({ droppedAtX }) => (droppedAtX === null ? null : tilesOf(droppedAtX)),
      restore(character, saved) {
        character.droppedAtX = saved;
      },
    }),
  ],

  openStage(stage, world) {
    for (const dropped of world.droppedLoot) {
      if (dropped.level === stage.level.id) show(dropped, stage, world);
    }
  },
};
