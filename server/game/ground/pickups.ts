import { HERO_HALF_WIDTH, heightOf } from "../../../shared/movement/body.ts";
import { type Point, TILE, tileOf } from "../../../shared/movement/units.ts";
import { canTake, NO_ROOM, take } from "../inventory/carrying.ts";
import type { Item } from "../inventory/item.ts";
import type { Character, Pickup, Stage, World } from "../state.ts";
import { accept, refuse, type System } from "../system.ts";
import { inReach } from "../travel/terrain.ts";
import { learn } from "../tutorial/tutorial.ts";

const STEP_AWAY = 1.5 * TILE;

const tileKey = (column: number, row: number) => (row << 8) | column;
const tileKeyOf = ({ x, y }: Point) => tileKey(tileOf(x), tileOf(y - 1));

/** Pickups are numbered in the order that they were placed, from 0. */
export const pickupKeyOf = (number: number): string => number.toString(36);

export function placePickup(
  stage: Stage,
  { x, y }: Point,
  item: Item | undefined,
  onTaken: Pickup["onTaken"],
) {
  const { byKey, byTile } = stage.pickups;
  const pickup = { key: pickupKeyOf(stage.pickups.placed++), x, y, item, onTaken };
  byKey.set(pickup.key, pickup);
  const pile = byTile.get(tileKeyOf(pickup));
  if (pile) pile.push(pickup);
  else byTile.set(tileKeyOf(pickup), [pickup]);
  stage.revision++;
}

function collect(character: Character, pickup: Pickup, world: World): void {
  const { stage } = character;
  const { byKey, byTile } = stage.pickups;
  const key = tileKeyOf(pickup);
  // A new list, because the caller may be going through the old one.
  const rest = byTile.get(key)?.filter((other) => other !== pickup) ?? [];
  if (rest.length > 0) byTile.set(key, rest);
  else byTile.delete(key);
  byKey.delete(pickup.key);
  stage.revision++;
  if (pickup.item) take(character, pickup.item, world);
  pickup.onTaken(character);
  learn(character, "pickUp");
}

function takeWhatFits(character: Character, pile: readonly Pickup[], world: World): void {
  for (const pickup of pile) {
    const { item } = pickup;
    const wanted = !item || item.kind === "GOLD" || character.droppedAtX === null;
    if (wanted && (!item || canTake(character, item))) collect(character, pickup, world);
  }
}

export const pickups = {
  actions: {
    pickUp(character, { id }, world) {
      const pickup = character.stage.pickups.byKey.get(id);
      if (!pickup) return refuse("That is no longer there.");
      if (!inReach(character.body, pickup)) return refuse("That is out of reach.");
      if (pickup.item && !canTake(character, pickup.item)) return refuse(NO_ROOM);
      collect(character, pickup, world);
      return accept();
    },
  },

  enterStage(character) {
    character.lastLook.tiles = -1;
  },

  stepCharacter(character, world) {
    const { body, stage } = character;
    if (character.droppedAtX !== null && Math.abs(body.x - character.droppedAtX) > STEP_AWAY) {
      character.droppedAtX = null;
      character.lastLook.tiles = -1;
    }
    const left = tileOf(body.x - HERO_HALF_WIDTH);
    const right = tileOf(body.x + HERO_HALF_WIDTH - 1);
    const top = tileOf(body.y - heightOf(body));
    const bottom = tileOf(body.y - 1);
    const tiles = tileKey(left, top) * 8 + (bottom - top) * 2 + (right - left);
    const { lastLook, slots, shieldHeld, ballisticShieldHeld } = character;
    const chances = stage.revision * 4 + (shieldHeld ? 2 : 0) + (ballisticShieldHeld ? 1 : 0);
    if (tiles === lastLook.tiles && chances === lastLook.chances && slots === lastLook.slots)
      return;
    lastLook.tiles = tiles;
    lastLook.chances = chances;
    lastLook.slots = slots;
    for (let row = top; row <= bottom; row++) {
      for (let column = left; column <= right; column++) {
        const pile = stage.pickups.byTile.get(tileKey(column, row));
        if (pile) takeWhatFits(character, pile, world);
      }
    }
  },
} satisfies System;
