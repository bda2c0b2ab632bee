import { TILE } from "../../../shared/movement/units.ts";
import { heal } from "../life/health.ts";
import { addScore, SCORE_FOR } from "../life/score.ts";
import { savedId } from "../savedValues.ts";
import { characterSection, idSetSection } from "../saving/sections.ts";
import type { Character, World } from "../state.ts";
import { raiseCheckpoint, type System } from "../system.ts";
import { levelIdOf, levelOf, spotChecker } from "../travel/stages.ts";
import { learn } from "../tutorial/tutorial.ts";

const TOUCH_ACROSS = TILE;
/** Tall, so that a jump does not miss it. */
const TOUCH_HEIGHT = 3 * TILE;

export function lastShrineOf({ lastShrineId }: Character, world: World) {
  const level = lastShrineId === null ? undefined : levelOf(levelIdOf(lastShrineId), world);
  const shrine = level?.shrines.find(({ id }) => id === lastShrineId);
  return level && shrine && { level, shrine };
}

function touch(character: Character, id: string, world: World): void {
  character.lastShrineId = id;
  heal(character, character.stats.maxHealth);
  learn(character, "shrine");
  raiseCheckpoint(character, "shrine", world);
  if (world.litShrineIds.has(id)) return;
  world.litShrineIds = new Set(world.litShrineIds).add(id);
  addScore(character, SCORE_FOR.shrine);
}

export const shrines = {
  sections: [
    idSetSection("litShrineIds", (world) => spotChecker("shrines", world)),

    characterSection({
      key: "lastShrineId",
      progress: [(character) => character.lastShrineId],
      schema: savedId.nullable(),
      capture: (character) => character.lastShrineId,
      restore(character, saved, world, note) {
        if (saved !== null && world.litShrineIds.has(saved)) character.lastShrineId = saved;
        else note(`lastShrineId: ${JSON.stringify(saved)} is not a lit shrine and was skipped`);
      },
    }),
  ],

  stepCharacter(character, world) {
    const { body } = character;
    for (const { id, x, y } of character.stage.level.shrines) {
      const touching =
        Math.abs(body.x - x) <= TOUCH_ACROSS && body.y <= y && body.y >= y - TOUCH_HEIGHT;
      if (touching && id !== character.lastShrineId) touch(character, id, world);
    }
  },
} satisfies System;
