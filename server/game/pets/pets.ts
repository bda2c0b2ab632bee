import { z } from "zod";
import { PET_NAMES, type PetName } from "../../../shared/content/ids.ts";
import { PET_INTERVAL_STEPS, PET_RANGE, PETS } from "../../../shared/content/pets.ts";
import { middleOf } from "../../../shared/movement/aim.ts";
import { distanceBetween, PIXEL } from "../../../shared/movement/units.ts";
import { fireAt } from "../combat/shots.ts";
import { savedId, savedSecondsAsSteps, secondsOf } from "../savedValues.ts";
import { characterSection } from "../saving/sections.ts";
import type { Character } from "../state.ts";
import { accept, refuse, type System } from "../system.ts";

const PET_HEIGHT = 26 * PIXEL;

/** The new pet comes out at once, and any other rests. */
export function adoptPet(character: Character, name: PetName): void {
  character.pets = [...character.pets, name];
  character.activePet = name;
}

function shootTarget(character: Character, pet: PetName): void {
  const { stage, body, petTargetId } = character;
  const target = stage.awake.find(({ id, health }) => id === petTargetId && health > 0);
  if (!target || distanceBetween(body, target) > PET_RANGE) {
    character.petTargetId = null;
    return;
  }
  const from = { x: body.x, y: body.y - PET_HEIGHT };
  fireAt(
    stage,
    { kind: pet, damage: PETS[pet].damage, by: character.id, hostile: false },
    from,
    middleOf(target),
  );
  character.petCooldownSteps = PET_INTERVAL_STEPS;
}

export const pets = {
  sections: [
    characterSection({
      key: "pets",
      progress: [(character) => character.pets, (character) => character.activePet],
      volatile: true,
      schema: z.object({
        ownedPetNames: z.array(z.enum(PET_NAMES)).default([]),
        activePetName: z.enum(PET_NAMES).nullable().default(null),
        targetId: savedId.nullable().default(null),
        cooldownSeconds: savedSecondsAsSteps(PET_INTERVAL_STEPS),
      }),
      capture: (character) => ({
        ownedPetNames: [...character.pets],
        activePetName: character.activePet,
        targetId: character.petTargetId,
        cooldownSeconds: secondsOf(character.petCooldownSteps),
      }),
      restore(
        character,
        { ownedPetNames, activePetName, targetId, cooldownSeconds },
        _world,
        note,
      ) {
        character.pets = [...new Set(ownedPetNames)];
        if (activePetName === null || character.pets.includes(activePetName)) {
          character.activePet = activePetName;
        } else note(`pets: ${activePetName} is not owned, so no pet is out`);
        character.petTargetId = targetId;
        character.petCooldownSteps = cooldownSeconds;
      },
    }),
  ],

  actions: {
    choosePet(character, { name }) {
      if (name !== null && !character.pets.includes(name)) return refuse(`You have no ${name}.`);
      character.activePet = name;
      return accept();
    },
  },

  stepCharacter(character) {
    if (character.petCooldownSteps > 0) character.petCooldownSteps--;
    else if (character.activePet && character.petTargetId)
      shootTarget(character, character.activePet);
  },
} satisfies System;
