import { SHOP_LISTINGS } from "../../../shared/content/shop.ts";
import { CHARACTER_FIELDS, namesSeenBy } from "../../../shared/fields.ts";
import { packMotion } from "../../../shared/protocol/motion.ts";
import { ItemState, ListingState } from "../../../shared/protocol/state/item.ts";
import {
  type EffectId,
  EffectState,
  PassageState,
  PerkState,
  SheetState,
} from "../../../shared/protocol/state/sheet.ts";
import { attackIntervalOf } from "../../game/combat/attacks.ts";
import { slotInHand } from "../../game/inventory/carrying.ts";
import { stallsOf } from "../../game/labyrinth/stalls.ts";
import { canRespawn } from "../../game/life/life.ts";
import type { Character, World } from "../../game/state.ts";
import { keepOnly } from "./creatures.ts";
import { copyFields, fillChanged, fillItem, fillList, fillListing, fillTexts } from "./fill.ts";

const SHOWN_FIELDS = namesSeenBy(CHARACTER_FIELDS, "owner");

interface Effect {
  id: EffectId;
  strength: number;
  remainingSteps: number;
  remainingKills: number;
}

function effectsOf(character: Character): Effect[] {
  const effects: Effect[] = [];
  const add = (id: EffectId, strength: number, remainingSteps: number, remainingKills = 0) => {
    if (remainingSteps + remainingKills > 0) {
      effects.push({ id, strength, remainingSteps, remainingKills });
    }
  };
  add("shield", 0, character.shieldSteps);
  add("ballisticShield", 0, character.ballisticShieldSteps);
  for (const each of character.upgrades) {
    add(each.id, each.tier, each.remainingSteps, each.remainingKills);
  }
  for (const each of character.buffs) add(each.stat, each.percent, each.remainingSteps);
  add("regeneration", character.regenHealPerTick, character.regenSteps);
  return effects;
}

/** One member's sheet. Reaching into a schema list is slow, so it remembers what each was filled from. */
export class SheetMirror {
  readonly state = new SheetState();
  #shown: Partial<Pick<Character, "slots" | "stowed" | "perks" | "pets" | "tutorialCompleted">> =
    {};
  #effectCount = 0;
  #shownStock: Character["shopItemSlots"] | undefined;
  #hasStalls = false;

  constructor() {
    this.state.passage = new PassageState();
  }

  /** Returns whether the sheet holds a timer, which the client counts down by itself. */
  fill(character: Character, world: World, clockStep: number): boolean {
    const sheet = this.state;
    const { specialCooldownSteps, areaCooldownSteps, freezeCooldownSteps, deathPile } = character;
    copyFields(sheet, character, SHOWN_FIELDS);
    sheet.asOfStep = clockStep;
    sheet.canRespawn = canRespawn(character);
    sheet.lastShrine = character.lastShrineId ?? "";
    sheet.pileLevel = deathPile?.level ?? "";
    sheet.pilePlace = deathPile ? packMotion(deathPile.x, deathPile.y, 0) : 0;
    sheet.sheltered = character.controls.sheltered;
    sheet.activeSlot = character.activeSlot;
    sheet.weaponSlot = slotInHand(character);
    sheet.shieldHeld = character.shieldHeld;
    sheet.ballisticShieldHeld = character.ballisticShieldHeld;
    sheet.attackIntervalSteps = attackIntervalOf(character);
    sheet.specialCooldownSteps = specialCooldownSteps;
    sheet.areaCooldownSteps = areaCooldownSteps;
    sheet.freezeCooldownSteps = freezeCooldownSteps;
    sheet.activePet = character.activePet ?? "";
    this.#fillLists(character);
    this.#fillStock(character, world);

    const passage = world.passages.get(character.id);
    sheet.passage.scene = passage?.scene ?? "";
    sheet.passage.cover = passage?.cover ?? 0;
    sheet.passage.misses = passage?.misses ?? 0;
    sheet.passage.roundStartStep = passage?.roundStartStep ?? 0;
    return this.#effectCount + specialCooldownSteps + areaCooldownSteps + freezeCooldownSteps > 0;
  }

  #fillStock(character: Character, world: World): void {
    const { shop, stalls } = this.state;
    const { shopItemSlots } = character;
    if (shopItemSlots !== this.#shownStock) {
      this.#shownStock = shopItemSlots;
      fillList(shop, SHOP_LISTINGS, ListingState, (shown, listing, index) =>
        fillListing(shown, listing, shopItemSlots.includes(index + 1)),
      );
    }
    const here = stallsOf(character, world);
    if (this.#hasStalls) keepOnly(stalls, (key) => here.some(({ id }) => id === key));
    this.#hasStalls = here.length > 0;
    for (const { id, listing, inStock } of here) {
      if (!stalls.has(id)) stalls.set(id, new ListingState());
      fillListing(stalls.get(id) as ListingState, listing, inStock);
    }
  }

  #fillLists(character: Character): void {
    const [sheet, shown] = [this.state, this.#shown];
    const { slots, stowed, perks, pets, tutorialCompleted } = character;
    this.#shown = { slots, stowed, perks, pets, tutorialCompleted };
    fillChanged(sheet.slots, slots, shown.slots, ItemState, fillItem);
    fillChanged(sheet.perks, perks, shown.perks, PerkState, Object.assign);
    if (stowed !== shown.stowed) fillList(sheet.stowed, stowed, ItemState, fillItem);
    if (pets !== shown.pets) fillTexts(sheet.pets, pets);
    if (tutorialCompleted !== shown.tutorialCompleted)
      fillTexts(sheet.tutorialDone, tutorialCompleted);
    const effects = effectsOf(character);
    if (effects.length + this.#effectCount > 0)
      fillList(sheet.effects, effects, EffectState, Object.assign);
    this.#effectCount = effects.length;
  }
}
