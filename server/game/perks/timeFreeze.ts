import { PERKS, TIME_FREEZE } from "../../../shared/content/perks.ts";
import { savedSecondsAsSteps, secondsOf } from "../savedValues.ts";
import { characterSection } from "../saving/sections.ts";
import { accept, refuse, type System } from "../system.ts";
import { hasPerk } from "./perks.ts";

export const timeFreeze = {
  sections: [
    characterSection({
      key: "freezeCooldownSeconds",
      progress: [(character) => character.freezeCooldownSteps > 0],
      volatile: true,
      schema: savedSecondsAsSteps(TIME_FREEZE.cooldownSteps),
      capture: (character) => secondsOf(character.freezeCooldownSteps),
      restore(character, steps) {
        character.freezeCooldownSteps = steps;
      },
    }),
  ],

  actions: {
    freezeTime(character) {
      const { name } = PERKS.timeLord;
      if (!hasPerk(character, "timeLord")) return refuse(`That needs the ${name} perk.`);
      if (character.freezeCooldownSteps > 0) return refuse(`${name} is still recharging.`);
      character.freezeCooldownSteps = TIME_FREEZE.cooldownSteps;
      character.stage.frozenSteps = TIME_FREEZE.steps;
      return accept();
    },
  },

  stepStage(stage) {
    if (stage.frozenSteps > 0) stage.frozenSteps--;
  },
} satisfies System;
