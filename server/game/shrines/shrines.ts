import { TILE } from "../../../shared/movement/units.ts";
import { heal } from "../life/health.ts";
import { addScore, SCORE_FOR } from "../life/score.ts";
import { knownIds, savedId, savedIds } from "../savedValues.ts";
import {
  type Character,
  characterProgressed,
  raiseCheckpoint,
  type World,
  worldProgressed,
} from "../state.ts";
import { characterSection, type System, worldSection } from "../system.ts";
import { levelIdOf, levelOf, spotChecker } from "../travel/stages.ts";
import { learn } from "../tutorial/tutorial.ts";

declare module "../state.ts" {
  interface World {
    litShrineIds: Set<string>;
  }
  interface Character {
    lastShrineId: string | null;
  }
}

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
  learn(character, "shrine", world);
  characterProgressed(character, world);
  if (world.litShrineIds.has(id)) return;
  world.litShrineIds.add(id);
  addScore(character, SCORE_FOR.shrine, world);
  worldProgressed(world);
  raiseCheckpoint(character, "shrine", world);
}

export const shrines: System = {
  sections: [
    worldSection({
      key: "litShrineIds",
      phase: "pre-level",
      after: ["labyrinth"],
      schema: savedIds,
      fresh(world) {
        world.litShrineIds = new Set();
      },
      capture: (world) => [...world.litShrineIds],
      restore(world, saved, note) {
        world.litShrineIds = knownIds(saved, spotChecker("shrines", world), "litShrineIds", note);
      },
    }),

    characterSection({
      key: "lastShrineId",
      phase: "pre-level",
      schema: savedId.nullable(),
      fresh(character) {
        character.lastShrineId = null;
      },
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
};
