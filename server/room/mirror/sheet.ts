import { ItemState } from "../../../shared/protocol/state/item.ts";
import {
  type EffectId,
  EffectState,
  PassageState,
  PerkState,
  type SheetState,
} from "../../../shared/protocol/state/sheet.ts";
import { attackIntervalOf } from "../../game/combat/attacks.ts";
import { canRespawn } from "../../game/life/life.ts";
import type { Character, World } from "../../game/state.ts";
import { tutorialStepsOf } from "../../game/tutorial/tutorial.ts";
import { fillItem, fillList, fillTexts } from "./fill.ts";

const effect = (id: EffectId, strength: number, remainingSteps: number, remainingKills = 0) => ({
  id,
  strength,
  remainingSteps,
  remainingKills,
});

const effectsOf = (character: Character) =>
  [
    effect("shield", 0, character.shieldSteps),
    effect("ballisticShield", 0, character.ballisticShieldSteps),
    ...character.upgrades.map((each) =>
      effect(each.id, each.tier, each.remainingSteps, each.remainingKills),
    ),
    ...character.buffs.map((each) => effect(each.stat, each.percent, each.remainingSteps)),
    effect("regeneration", character.regenHealPerTick, character.regenSteps),
  ].filter(({ remainingSteps, remainingKills }) => remainingSteps + remainingKills > 0);

/** Returns whether the sheet holds a timer, which the client counts down by itself. */
export function fillSheet(
  sheet: SheetState,
  character: Character,
  world: World,
  clockStep: number,
) {
  sheet.asOfStep = clockStep;
  sheet.gold = character.gold;
  sheet.score = character.score;
  sheet.lives = character.lives;
  sheet.canRespawn = canRespawn(character);
  fillList(sheet.slots, character.slots, ItemState, fillItem);
  sheet.activeSlot = character.activeSlot;
  sheet.shieldHeld = character.shieldHeld;
  sheet.ballisticShieldHeld = character.ballisticShieldHeld;
  sheet.shieldHits = character.shieldHits;
  const effects = effectsOf(character);
  fillList(sheet.effects, effects, EffectState, (shown, source) => Object.assign(shown, source));
  const { specialCooldownSteps, areaCooldownSteps, freezeCooldownSteps } = character;
  sheet.attackIntervalSteps = attackIntervalOf(character);
  sheet.specialCooldownSteps = specialCooldownSteps;
  sheet.areaCooldownSteps = areaCooldownSteps;
  sheet.freezeCooldownSteps = freezeCooldownSteps;
  fillList(sheet.perks, character.perks, PerkState, (shown, perk) => Object.assign(shown, perk));
  fillTexts(sheet.pets, character.pets);
  sheet.activePet = character.activePet ?? "";
  fillTexts(sheet.tutorialDone, tutorialStepsOf(character));

  const passage = world.passages.get(character.id);
  sheet.passage ??= new PassageState();
  sheet.passage.scene = passage?.scene ?? "";
  sheet.passage.cover = passage?.cover ?? 0;
  sheet.passage.misses = passage?.misses ?? 0;
  sheet.passage.roundStartStep = passage?.roundStartStep ?? 0;
  return effects.length + specialCooldownSteps + areaCooldownSteps + freezeCooldownSteps > 0;
}
