import { z } from "zod";
import { TUTORIAL_STEPS, type TutorialStep } from "../../../shared/content/ids.ts";
import { Mode } from "../../../shared/movement/body.ts";
import { Button } from "../../../shared/movement/buttons.ts";
import { characterSection } from "../saving/sections.ts";
import type { Character } from "../state.ts";
import type { System } from "../system.ts";

export function learn(character: Character, step: TutorialStep): void {
  const known = character.tutorialCompleted;
  if (known.includes(step)) return;
  character.tutorialCompleted = TUTORIAL_STEPS.filter(
    (each) => each === step || known.includes(each),
  );
}

export const tutorial = {
  sections: [
    characterSection({
      key: "tutorialCompleted",
      progress: [(character) => character.tutorialCompleted],
      schema: z.array(z.enum(TUTORIAL_STEPS)),
      capture: (character) => [...character.tutorialCompleted],
      restore(character, saved) {
        for (const step of saved) learn(character, step);
      },
    }),
  ],

  stepCharacter(character) {
    const { mode, held } = character.body;
    // Tested on every step, so without a search: moving is the first lesson.
    if (held & (Button.left | Button.right) && character.tutorialCompleted[0] !== "move")
      learn(character, "move");
    if (mode === Mode.ladder) learn(character, "ladder");
    else if (mode === Mode.dash) learn(character, "dash");
    else if (mode === Mode.slide) learn(character, "slide");
  },

  onDeed(character, deed) {
    if (deed === "jump") learn(character, character.body.airJumps === 0 ? "airJump" : "jump");
  },
} satisfies System;
