import { PERKS, TIME_FREEZE } from "../../../shared/content/perks.ts";
import { savedSecondsAsSteps, secondsOf } from "../savedValues.ts";
import { characterProgressed } from "../state.ts";
import { accept, characterSection, refuse, type System } from "../system.ts";
import { hasPerk } from "./perks.ts";

declare module "../state.ts" {
  interface Character {
    freezeCooldownSteps: number;
  }
  interface Stage {
    /** While it runs, creatures and their shots stand still. It is saved with the fight. */
    frozenSteps: number;
  }
}

export const timeFreeze: System = {
  sections: [
    characterSection({
      key: "freezeCooldownSeconds",
      phase: "pre-level",
      schema: savedSecondsAsSteps(TIME_FREEZE.cooldownSteps),
      fresh(character) {
        character.freezeCooldownSteps = 0;
      },
      capture: (character) => secondsOf(character.freezeCooldownSteps),
      restore(character, steps) {
        character.freezeCooldownSteps = steps;
      },
    }),
  ],

  actions: {
    freezeTime(character, _action, world) {
      const { name } = PERKS.timeLord;
      if (!hasPerk(character, "timeLord")) return refuse(`That needs the ${name} perk.`);
      if (character.freezeCooldownSteps > 0) return refuse(`${name} is still recharging.`);
      character.freezeCooldownSteps = TIME_FREEZE.cooldownSteps;
      character.stage.frozenSteps = TIME_FREEZE.steps;
      characterProgressed(character, world);
      return accept();
    },
  },

  openStage(stage) {
    stage.frozenSteps = 0;
  },

  stepStage(stage) {
    if (stage.frozenSteps > 0) stage.frozenSteps--;
  },

  stepCharacter(character) {
    if (character.freezeCooldownSteps > 0) character.freezeCooldownSteps--;
  },
};
