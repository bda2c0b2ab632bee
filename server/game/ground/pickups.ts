import { isOutdone } from "../../../shared/content/bag.ts";
import { HERO_HALF_WIDTH, heightOf } from "../../../shared/movement/body.ts";
import { type Point, TILE, tileOf } from "../../../shared/movement/units.ts";
import { canTake, take } from "../inventory/carrying.ts";
import type { Item } from "../inventory/item.ts";
import type { Character, Pickup, Stage, World } from "../state.ts";
import type { System } from "../system.ts";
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
  owner?: string,
) {
  const { byKey, byTile } = stage.pickups;
  const pickup = { key: pickupKeyOf(stage.pickups.placed++), x, y, item, owner, onTaken };
  byKey.set(pickup.key, pickup);
  const pile = byTile.get(tileKeyOf(pickup));
  if (pile) pile.push(pickup);
  else byTile.set(tileKeyOf(pickup), [pickup]);
  stage.revision++;
}

export const isFor = ({ id }: Character, { owner = id }: Pickup): boolean => owner === id;

export function removePickup(stage: Stage, pickup: Pickup): void {
  const { byKey, byTile } = stage.pickups;
  const key = tileKeyOf(pickup);
  // A new list, because the caller may be going through the old one.
  const rest = byTile.get(key)?.filter((other) => other !== pickup) ?? [];
  if (rest.length > 0) byTile.set(key, rest);
  else byTile.delete(key);
  byKey.delete(pickup.key);
  stage.revision++;
}

export function collect(character: Character, pickup: Pickup, world: World): void {
  removePickup(character.stage, pickup);
  if (pickup.item) take(character, pickup.item, world);
  pickup.onTaken(character);
  learn(character, "pickUp");
}

function isTakenByTouch(character: Character, pickup: Pickup): boolean {
  const { item, x } = pickup;
  if (!item) return true;
  if (!isFor(character, pickup) || !canTake(character, item)) return false;
  if (item.kind === "GOLD") return x !== character.droppedAtX;
  return character.droppedAtX === null && !isOutdone(item, character.slots);
}

function takeWhatFits(character: Character, pile: readonly Pickup[], world: World): void {
  for (const pickup of pile)
    if (isTakenByTouch(character, pickup)) collect(character, pickup, world);
}

export const pickups = {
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
