// A hero who falls near friends lies waiting, and loses nothing if one of them comes in time.
import { z } from "zod";
import { DOWNED } from "../../../shared/content/party.ts";
import { distanceBetween } from "../../../shared/movement/units.ts";
import { savedSecondsAsSteps, secondsOf } from "../savedValues.ts";
import { characterSection } from "../saving/sections.ts";
import type { Character, World } from "../state.ts";
import { percentOf } from "../stats.ts";
import { accept, type System } from "../system.ts";
import { canBeTargeted, die } from "./health.ts";
import { addScore, SCORE_FOR } from "./score.ts";

function revive(character: Character, helper: Character): void {
  character.activity = "playing";
  character.health = percentOf(character.stats.maxHealth, DOWNED.healthPercent);
  character.protectedSteps = DOWNED.protectedSteps;
  character.downedSteps = 0;
  character.revivedSteps = 0;
  addScore(helper, SCORE_FOR.revival);
}

function wait(character: Character, world: World): void {
  const helper = character.stage.heroes.find(
    (hero) => canBeTargeted(hero) && distanceBetween(hero.body, character.body) <= DOWNED.reach,
  );
  if (helper) {
    if (++character.revivedSteps >= DOWNED.reviveSteps) revive(character, helper);
    return;
  }
  // It ebbs, so a helper who has to dodge a blow does not begin again.
  if (character.revivedSteps > 0) character.revivedSteps--;
  if (--character.downedSteps === 0) die(character, world);
}

export const downed = {
  sections: [
    characterSection({
      key: "downed",
      progress: [(character) => character.downedSteps > 0],
      volatile: true,
      schema: z
        .object({
          remainingSeconds: savedSecondsAsSteps(DOWNED.steps),
          revivedSeconds: savedSecondsAsSteps(DOWNED.reviveSteps),
        })
        .nullable(),
      capture: ({ downedSteps, revivedSteps }) =>
        downedSteps === 0
          ? null
          : { remainingSeconds: secondsOf(downedSteps), revivedSeconds: secondsOf(revivedSteps) },
      restore(character, saved) {
        if (!saved?.remainingSeconds || character.health > 0) return;
        character.activity = "downed";
        character.downedSteps = saved.remainingSeconds;
        character.revivedSteps = saved.revivedSeconds;
      },
    }),
  ],

  actions: {
    giveUp(character, _action, world) {
      die(character, world);
      return accept();
    },
  },

  stepStage({ heroes }, world) {
    for (const hero of heroes) if (hero.activity === "downed") wait(hero, world);
  },
} satisfies System;
