import { z } from "zod";
import { TUTORIAL_STEPS, type TutorialStep } from "../../../shared/content/ids.ts";
import { Mode } from "../../../shared/movement/body.ts";
import { Button } from "../../../shared/movement/buttons.ts";
import { type Character, characterProgressed, type World } from "../state.ts";
import { characterSection, type System } from "../system.ts";

declare module "../state.ts" {
  interface Character {
    /** One bit for each of TUTORIAL_STEPS, because this is tested on every step. */
    tutorialBits: number;
  }
}

const bitOf = (step: TutorialStep) => 1 << TUTORIAL_STEPS.indexOf(step);
const MOVE_BIT = bitOf("move");

export const tutorialStepsOf = ({ tutorialBits }: Character): TutorialStep[] =>
  TUTORIAL_STEPS.filter((step) => tutorialBits & bitOf(step));

export function learn(character: Character, step: TutorialStep, world: World): void {
  if (character.tutorialBits & bitOf(step)) return;
  character.tutorialBits |= bitOf(step);
  characterProgressed(character, world);
}

export const tutorial: System = {
  sections: [
    characterSection({
      key: "tutorialCompleted",
      phase: "pre-level",
      schema: z.array(z.enum(TUTORIAL_STEPS)),
      fresh(character) {
        character.tutorialBits = 0;
      },
      capture: tutorialStepsOf,
      restore(character, saved) {
        for (const step of saved) character.tutorialBits |= bitOf(step);
      },
    }),
  ],

  stepCharacter(character, world) {
    const { mode, held } = character.body;
    if (!(character.tutorialBits & MOVE_BIT) && held & (Button.left | Button.right)) {
      learn(character, "move", world);
    }
    if (mode === Mode.ladder) learn(character, "ladder", world);
    else if (mode === Mode.dash) learn(character, "dash", world);
    else if (mode === Mode.slide) learn(character, "slide", world);
  },

  onDeed(character, deed, _amount, world) {
    if (deed === "jump")
      learn(character, character.body.airJumps === 0 ? "airJump" : "jump", world);
  },
};
