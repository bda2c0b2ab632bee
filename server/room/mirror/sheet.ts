import { ItemState } from "../../../shared/protocol/state/item.ts";
import {
  type EffectId,
  EffectState,
  PassageState,
  PerkState,
  SheetState,
} from "../../../shared/protocol/state/sheet.ts";
import { attackIntervalOf } from "../../game/combat/attacks.ts";
import type { Item } from "../../game/inventory/item.ts";
import { canRespawn } from "../../game/life/life.ts";
import type { Character, World } from "../../game/state.ts";
import { tutorialStepsOf } from "../../game/tutorial/tutorial.ts";
import { fillItem, fillList, fillTexts } from "./fill.ts";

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

function fillEffect(state: EffectState, effect: Effect): void {
  state.id = effect.id;
  state.strength = effect.strength;
  state.remainingSteps = effect.remainingSteps;
  state.remainingKills = effect.remainingKills;
}

function fillPerk(state: PerkState, perk: Character["perks"][number]): void {
  state.id = perk.id;
  state.progress = perk.progress;
  state.unlocked = perk.unlocked;
  state.active = perk.active;
}

/** One member's sheet. Reaching into a schema list is slow, so it remembers what each one holds. */
export class SheetMirror {
  readonly state = new SheetState();
  /** An item is never changed, only replaced. */
  readonly #slots: (Item | undefined)[] = [];
  readonly #perks: number[] = [];
  #effectCount = 0;
  #pets = "";
  #tutorialBits = 0;

  constructor() {
    this.state.passage = new PassageState();
  }

  /** Returns whether the sheet holds a timer, which the client counts down by itself. */
  fill(character: Character, world: World, clockStep: number): boolean {
    const sheet = this.state;
    const { specialCooldownSteps, areaCooldownSteps, freezeCooldownSteps } = character;
    sheet.asOfStep = clockStep;
    sheet.gold = character.gold;
    sheet.score = character.score;
    sheet.lives = character.lives;
    sheet.canRespawn = canRespawn(character);
    sheet.activeSlot = character.activeSlot;
    sheet.shieldHeld = character.shieldHeld;
    sheet.ballisticShieldHeld = character.ballisticShieldHeld;
    sheet.shieldHits = character.shieldHits;
    sheet.attackIntervalSteps = attackIntervalOf(character);
    sheet.specialCooldownSteps = specialCooldownSteps;
    sheet.areaCooldownSteps = areaCooldownSteps;
    sheet.freezeCooldownSteps = freezeCooldownSteps;
    sheet.activePet = character.activePet ?? "";
    this.#fillLists(character);

    const passage = world.passages.get(character.id);
    sheet.passage.scene = passage?.scene ?? "";
    sheet.passage.cover = passage?.cover ?? 0;
    sheet.passage.misses = passage?.misses ?? 0;
    sheet.passage.roundStartStep = passage?.roundStartStep ?? 0;
    return this.#effectCount + specialCooldownSteps + areaCooldownSteps + freezeCooldownSteps > 0;
  }

  #fillLists(character: Character): void {
    const sheet = this.state;
    character.slots.forEach((item, index) => {
      if (index === this.#slots.length) sheet.slots.push(new ItemState());
      else if (item === this.#slots[index]) return;
      this.#slots[index] = item;
      fillItem(sheet.slots[index] as ItemState, item);
    });
    character.perks.forEach((perk, index) => {
      const packed = perk.progress * 4 + Number(perk.unlocked) * 2 + Number(perk.active);
      if (index === this.#perks.length) sheet.perks.push(new PerkState());
      else if (packed === this.#perks[index]) return;
      this.#perks[index] = packed;
      fillPerk(sheet.perks[index] as PerkState, perk);
    });

    const effects = effectsOf(character);
    if (effects.length + this.#effectCount > 0) {
      fillList(sheet.effects, effects, EffectState, fillEffect);
    }
    this.#effectCount = effects.length;
    const pets = character.pets.join();
    if (pets !== this.#pets) fillTexts(sheet.pets, character.pets);
    this.#pets = pets;
    if (character.tutorialBits !== this.#tutorialBits) {
      fillTexts(sheet.tutorialDone, tutorialStepsOf(character));
    }
    this.#tutorialBits = character.tutorialBits;
  }
}
