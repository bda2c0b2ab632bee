import { z } from "zod";
import { isWeapon, SLOT_COUNT } from "../../../shared/content/items.ts";
import { dropAround, dropByHand, GROUND_FULL, groundIsFull } from "../ground/ground.ts";
import { savedInt } from "../savedValues.ts";
import { characterSection } from "../saving/sections.ts";
import type { Character, World } from "../state.ts";
import { accept, refuse, type System } from "../system.ts";
import { safeGroundOf } from "../travel/position.ts";
import { learn } from "../tutorial/tutorial.ts";
import { canTake, EMPTY_SLOT, take, takeOut, tooFew } from "./carrying.ts";
import { consume } from "./consumables.ts";
import {
  captureItem,
  createItem,
  type Item,
  restoreItem,
  type SavedItem,
  savedItem,
  slotsOf,
  takesSlot,
} from "./item.ts";

function captureSlots(slots: Character["slots"]) {
  const items: (SavedItem & { slot: number; starter?: boolean })[] = [];
  slots.forEach((item, index) => {
    if (!item) return;
    const saved: (typeof items)[number] = Object.assign({ slot: index + 1 }, captureItem(item));
    if (item.starter) saved.starter = true;
    items.push(saved);
  });
  return items;
}

function select(character: Character, slot: number) {
  character.activeSlot = slot;
  learn(character, "useItem");
  return accept();
}

/** The starting kit stays, so that dying mints nothing. */
function dropBelongings(character: Character, world: World): void {
  const dropped = character.slots.flatMap((item) => (item && !item.starter ? item : []));
  character.slots = character.slots.map((item) => (item?.starter ? item : undefined));
  if (character.gold > 0) dropped.push(createItem({ kind: "GOLD", quantity: character.gold }));
  character.gold = 0;
  dropAround(character.stage, safeGroundOf(character), dropped, world);
}

export const inventory = {
  sections: [
    characterSection({
      key: "inventory",
      progress: [
        (character) => character.slots,
        (character) => character.activeSlot,
        (character) => character.weaponSlot,
      ],
      schema: z.object({
        items: z
          .array(savedItem.extend({ slot: z.int().default(0), starter: z.boolean().optional() }))
          .max(100)
          .default([]),
        activeSlot: savedInt(1, SLOT_COUNT, 1),
        weaponSlot: z.int().min(1).max(SLOT_COUNT).optional(),
      }),
      capture: ({ slots, activeSlot, weaponSlot }) => ({
        items: captureSlots(slots),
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

  onDeath: dropBelongings,
  onExpel: dropBelongings,
} satisfies System;
