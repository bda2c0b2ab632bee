import { z } from "zod";
import { slotToSwap } from "../../../shared/content/bag.ts";
import { isWeapon, SLOT_COUNT } from "../../../shared/content/items.ts";
import { dropAround, dropByHand, GROUND_FULL, groundIsFull } from "../ground/ground.ts";
import { collect, isFor } from "../ground/pickups.ts";
import { savedInt } from "../savedValues.ts";
import { characterSection } from "../saving/sections.ts";
import type { Character, World } from "../state.ts";
import { accept, refuse, type System } from "../system.ts";
import { safeGroundOf } from "../travel/position.ts";
import { inReach } from "../travel/terrain.ts";
import { learn } from "../tutorial/tutorial.ts";
import { canTake, EMPTY_SLOT, NO_ROOM, slotInHand, take, takeOut, tooFew } from "./carrying.ts";
import { consume } from "./consumables.ts";
import {
  captureItem,
  createItem,
  type Item,
  restoreItem,
  savedItem,
  slotsOf,
  takesSlot,
} from "./item.ts";

const MOST_STACKS = 100;
const savedStack = savedItem.extend({ starter: z.boolean().optional() });

const captureStack = (item: Item) => ({
  ...captureItem(item),
  ...(item.starter && { starter: true }),
});

const captureSlots = (slots: Character["slots"]) =>
  slots.flatMap((item, index) => (item ? { slot: index + 1, ...captureStack(item) } : []));

function select(character: Character, slot: number) {
  character.activeSlot = slot;
  learn(character, "useItem");
  return accept();
}

/** The starting kit stays, so that dying mints nothing. */
function dropBelongings(character: Character, world: World, owner?: string): void {
  const dropped = character.slots.flatMap((item) => (item && !item.starter ? item : []));
  const under = character.stowed.filter(({ starter }) => !starter);
  character.stowed = character.stowed.filter(({ starter }) => starter);
  for (const item of dropped) takeOut(character, item, item.quantity);
  dropped.push(...under);
  if (character.gold > 0) dropped.push(createItem({ kind: "GOLD", quantity: character.gold }));
  character.gold = 0;
  dropAround(character.stage, safeGroundOf(character), dropped, world, owner);
}

export const inventory = {
  sections: [
    characterSection({
      key: "inventory",
      progress: [
        (character) => character.slots,
        (character) => character.stowed,
        (character) => character.activeSlot,
        (character) => character.weaponSlot,
      ],
      schema: z.object({
        items: z
          .array(savedStack.extend({ slot: z.int().default(0) }))
          .max(MOST_STACKS)
          .default([]),
        stowed: z.array(savedStack).max(MOST_STACKS).optional(),
        activeSlot: savedInt(1, SLOT_COUNT, 1),
        weaponSlot: z.int().min(1).max(SLOT_COUNT).optional(),
      }),
      capture: ({ slots, stowed, activeSlot, weaponSlot }) => ({
        items: captureSlots(slots),
        ...(stowed.length > 0 && { stowed: stowed.map(captureStack) }),
        activeSlot,
        weaponSlot,
      }),
      restore(character, saved, world, note) {
        const slots = slotsOf([]);
        const homeless: Item[] = [];
        for (const entry of saved.items) {
          const item = restoreItem(entry, note, entry.starter);
          const isFree = entry.slot - 1 in slots && !slots[entry.slot - 1];
          if (isFree && takesSlot(item)) slots[entry.slot - 1] = item;
          else homeless.push(item);
        }
        character.slots = slots;
        character.stowed =
          saved.stowed?.map((entry) => restoreItem(entry, note, entry.starter)) ?? [];
        for (const item of homeless) {
          const fits = canTake(character, item);
          if (fits) take(character, item, world);
          else dropAround(character.stage, character.stage.level.spawn, [item], world);
          const where = fits ? "is carried elsewhere" : "lies at the start of the level";
          note(`${JSON.stringify(item.name)} had no slot of its own and ${where}`);
        }
        character.activeSlot = saved.activeSlot;
        character.weaponSlot = saved.weaponSlot ?? saved.activeSlot;
      },
    }),
  ],

  actions: {
    selectSlot: (character, { slot }) => select(character, slot),

    useSlot(character, { slot }, world) {
      const item = character.slots[slot - 1];
      if (!item) return refuse(EMPTY_SLOT);
      if (isWeapon(item.kind)) character.weaponSlot = slot;
      else {
        const reason = consume(character, item, world);
        if (reason) return refuse(reason);
        takeOut(character, item, 1);
      }
      return select(character, slot);
    },

    pickUp(character, { id }, world) {
      const pickup = character.stage.pickups.byKey.get(id);
      if (!pickup) return refuse("That is no longer there.");
      if (!inReach(character.body, pickup)) return refuse("That is out of reach.");
      if (!isFor(character, pickup)) return refuse("That belongs to a friend.");
      const { item } = pickup;
      if (item && !canTake(character, item)) {
        const { slots, stowed, activeSlot } = character;
        const given =
          slots[slotToSwap({ slots, stowed, activeSlot, weaponSlot: slotInHand(character) }) - 1];
        if (!given || !takesSlot(item)) return refuse(NO_ROOM);
        if (groundIsFull(world)) return refuse(GROUND_FULL);
        dropByHand(character, takeOut(character, given, given.quantity), world);
      }
      collect(character, pickup, world);
      return accept();
    },

    dropGold(character, { quantity }, world) {
      if (quantity > character.gold) return refuse(`You have only ${character.gold} gold.`);
      if (groundIsFull(world)) return refuse(GROUND_FULL);
      character.gold -= quantity;
      dropByHand(character, createItem({ kind: "GOLD", quantity }), world);
      return accept();
    },

    drop(character, { slot, quantity }, world) {
      const item = character.slots[slot - 1];
      if (!item) return refuse(EMPTY_SLOT);
      if (item.starter) return refuse("Your starting weapons cannot be dropped.");
      const count = quantity ?? item.quantity;
      if (count > item.quantity) return refuse(tooFew(item));
      if (groundIsFull(world)) return refuse(GROUND_FULL);
      dropByHand(character, takeOut(character, item, count), world);
      return accept();
    },
  },

  onDeath: (character, world) => dropBelongings(character, world, character.id),
  onExpel: (character, world) => dropBelongings(character, world),
} satisfies System;
