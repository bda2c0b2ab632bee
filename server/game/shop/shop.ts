import { z } from "zod";
import { PETS } from "../../../shared/content/pets.ts";
import {
  type Listing,
  type Prize,
  SHOP_LISTINGS,
  SHOP_SLOTS,
  SPINS,
} from "../../../shared/content/shop.ts";
import type { Outcome } from "../../../shared/protocol/actions.ts";
import { dropByHand, GROUND_FULL, groundIsFull } from "../ground/ground.ts";
import { canTake, EMPTY_SLOT, NO_ROOM, take, takeOut, tooFew } from "../inventory/carrying.ts";
import { earn, pay, tooDear } from "../inventory/gold.ts";
import { createItem } from "../inventory/item.ts";
import { adoptPet } from "../pets/pets.ts";
import { characterSection } from "../saving/sections.ts";
import type { Character, World } from "../state.ts";
import { accept, refuse, type System } from "../system.ts";
import { inReach } from "../travel/terrain.ts";
import { nextPriceOf, raiseUpgrade } from "../upgrades/upgrades.ts";

export const SOLD_OUT = "That is sold out.";
const NOT_AT_SHOP = "Hermes is out of reach.";

const isAtShop = ({ stage, body }: Character) =>
  stage.creatures.some((creature) => creature.npc === "hermes" && inReach(body, creature));

export function buy(character: Character, listing: Listing, world: World): Outcome {
  const item = createItem(listing.item);
  if (character.gold < listing.price) return tooDear(character, listing.price);
  if (!canTake(character, item)) return refuse(NO_ROOM);
  pay(character, listing.price, world);
  take(character, item, world);
  return accept();
}

const cannotUse = (character: Character, prize: Prize) =>
  ("pet" in prize && character.pets.includes(prize.pet)) ||
  ("upgrade" in prize && nextPriceOf(character, prize.upgrade) === undefined);

function award(character: Character, prize: Prize, world: World): string {
  if ("pet" in prize) adoptPet(character, prize.pet);
  else if ("upgrade" in prize) raiseUpgrade(character, prize.upgrade, world);
  else if (canTake(character, createItem(prize.item)))
    take(character, createItem(prize.item), world);
  else {
    dropByHand(character, createItem(prize.item), world);
    return `You won ${prize.name}. You have no room, so it is at your feet.`;
  }
  return `You won ${prize.name}!`;
}

export const shop = {
  sections: [
    characterSection({
      key: "shopItemSlots",
      progress: [(character) => character.shopItemSlots],
      schema: z.array(z.literal(SHOP_SLOTS)),
      capture: (character) => [...character.shopItemSlots],
      restore(character, saved) {
        character.shopItemSlots = SHOP_SLOTS.filter((slot) => saved.includes(slot));
      },
    }),
  ],

  actions: {
    buyItem(character, { slot }, world) {
      if (!isAtShop(character)) return refuse(NOT_AT_SHOP);
      const listing = SHOP_LISTINGS[slot - 1];
      if (!listing || !character.shopItemSlots.includes(slot)) return refuse(SOLD_OUT);
      const outcome = buy(character, listing, world);
      if (outcome.ok) {
        character.shopItemSlots = character.shopItemSlots.filter((other) => other !== slot);
      }
      return outcome;
    },

    sell(character, { slot, quantity }) {
      if (!isAtShop(character)) return refuse(NOT_AT_SHOP);
      const item = character.slots[slot - 1];
      if (!item) return refuse(EMPTY_SLOT);
      if (item.starter) return refuse("Your starting weapons cannot be sold.");
      const count = quantity ?? item.quantity;
      if (count > item.quantity) return refuse(tooFew(item));
      takeOut(character, item, count);
      earn(character, item.sellPrice * count);
      return accept();
    },

    buyPet(character, { name }, world) {
      if (!isAtShop(character)) return refuse(NOT_AT_SHOP);
      if (character.pets.includes(name)) return refuse(`You already have a ${name}.`);
      const { price } = PETS[name];
      if (character.gold < price) return tooDear(character, price);
      pay(character, price, world);
      adoptPet(character, name);
      return accept();
    },

    spin(character, { kind }, world) {
      if (!isAtShop(character)) return refuse(NOT_AT_SHOP);
      const { price, prizes } = SPINS[kind];
      if (character.gold < price) return tooDear(character, price);
      if (groundIsFull(world) && !character.slots.includes(undefined)) return refuse(GROUND_FULL);
      const prize = world.random.weighted(prizes);
      if (cannotUse(character, prize))
        return accept(`You already have ${prize.name}, so the spin is free.`);
      pay(character, price, world);
      return accept(award(character, prize, world));
    },
  },
} satisfies System;
