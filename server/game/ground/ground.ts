import { z } from "zod";
import { Mode } from "../../../shared/movement/body.ts";
import { PIXEL, type Point } from "../../../shared/movement/units.ts";
import { LIMITS } from "../../../shared/protocol/limits.ts";
import { captureItem, type Item, restoreItem, savedItem } from "../inventory/item.ts";
import { savedId, savedTilesAsSubpixels, tilesOf } from "../savedValues.ts";
import { characterSection, worldSection } from "../saving/sections.ts";
import type { Character, DroppedItem, Stage, World } from "../state.ts";
import type { System } from "../system.ts";
import { safeGroundOf } from "../travel/position.ts";
import { firstLevel, levelFinder } from "../travel/stages.ts";
import { floorUnder, isInside } from "../travel/terrain.ts";
import { pickupKeyOf, placePickup, removePickup } from "./pickups.ts";

const PILE_SPACING = 9 * PIXEL;

export const GROUND_FULL = `The ground already holds the limit of ${LIMITS.groundItems} items.`;
export const groundIsFull = (world: World): boolean =>
  world.droppedLoot.length >= LIMITS.groundItems;

function show(dropped: DroppedItem, stage: Stage, world: World): void {
  const onTaken = () => {
    world.droppedLoot = world.droppedLoot.toSpliced(world.droppedLoot.indexOf(dropped), 1);
  };
  placePickup(stage, dropped, dropped.item, onTaken, dropped.owner);
}

function lay(items: readonly DroppedItem[], world: World): void {
  if (items.length > 0) world.droppedLoot = world.droppedLoot.concat(items);
  for (const dropped of items) {
    const stage = world.stages.get(dropped.level);
    if (stage) show(dropped, stage, world);
  }
}

/** Spreads items to both sides of a point on the floor, as far as that floor goes. */
export function dropAround(
  { level }: Stage,
  at: Point,
  items: readonly Item[],
  world: World,
  owner?: string,
) {
  const ends = [at.x, at.x];
  const spread = items.map((item, index) => {
    const side = index % 2;
    const x = (ends[side] as number) + (side ? PILE_SPACING : -PILE_SPACING);
    if (index > 0 && floorUnder(level.grid, { x, y: at.y })?.y === at.y) ends[side] = x;
    return {
      level: level.id,
      x: ends[side] as number,
      y: at.y,
      item: { ...item, starter: false },
      owner,
    };
  });
  lay(spread, world);
}

export function dropByHand(character: Character, item: Item, world: World): void {
  const { body, stage } = character;
  const underfoot = body.mode === Mode.ground ? floorUnder(stage.level.grid, body) : undefined;
  const at = underfoot?.y === body.y ? underfoot : safeGroundOf(character);
  dropAround(stage, at, [item], world);
  character.droppedAtX = at.x;
  const dropped = stage.pickups.byKey.get(pickupKeyOf(stage.pickups.placed - 1));
  if (dropped) dropped.droppedBy = character.id;
}

export const ground = {
  sections: [
    worldSection({
      key: "droppedLoot",
      progress: [(world) => world.droppedLoot],
      schema: z.array(
        z.object({
          level: savedId.default(""),
          x: savedTilesAsSubpixels.prefault(-1),
          y: savedTilesAsSubpixels.prefault(-1),
          item: savedItem,
          memberId: savedId.optional(),
        }),
      ),
      capture: (world) =>
        world.droppedLoot.map(({ level, x, y, item, owner }) => ({
          level,
          x: tilesOf(x),
          y: tilesOf(y),
          item: captureItem(item),
          ...(owner !== undefined && { memberId: owner }),
        })),
      restore(world, saved, note) {
        const findLevel = levelFinder(world);
        const restored = saved.map((entry) => {
          const item = restoreItem(entry.item, note);
          const found = findLevel(entry.level);
          const at = found && isInside(found.grid, entry) && floorUnder(found.grid, entry);
          const level = found ?? firstLevel(world);
          if (!at)
            note(
              `${JSON.stringify(item.name)} lay out of reach and is now at the start of ${level.name}`,
            );
          const { x, y } = at || level.spawn;
          return { level: level.id, x, y, item, owner: entry.memberId };
        });
        lay(restored, world);
      },
    }),

    characterSection({
      key: "droppedAtX",
      progress: [],
      volatile: true,
      schema: savedTilesAsSubpixels.nullable(),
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

  // What was theirs alone is left to the party.
  onExpel({ id }, world) {
    const theirs = world.droppedLoot.filter(({ owner }) => owner === id);
    if (theirs.length === 0) return;
    world.droppedLoot = world.droppedLoot.filter(({ owner }) => owner !== id);
    for (const stage of world.stages.values()) {
      for (const pickup of stage.pickups.byKey.values()) {
        if (pickup.owner === id) removePickup(stage, pickup);
      }
    }
    lay(
      theirs.map((dropped) => ({ ...dropped, owner: undefined })),
      world,
    );
  },
} satisfies System;
