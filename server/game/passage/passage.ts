import { z } from "zod";
import {
  isInZone,
  MISS_DAMAGE,
  PASSAGE_COVERS,
  PASSAGE_DOOR,
} from "../../../shared/content/passage.ts";
import { alterBody } from "../../../shared/movement/body.ts";
import { addScore, SCORE_FOR } from "../life/score.ts";
import { savedId, savedInt } from "../savedValues.ts";
import { type Character, characterProgressed, type World } from "../state.ts";
import { accept, characterSection, refuse, type System, worldSection } from "../system.ts";

export interface Passage {
  scene: "cutscene" | "minigame";
  cover: number;
  misses: number;
  /** On the room's clock. */
  roundStartStep: number;
}

declare module "../state.ts" {
  interface World {
    /** By member. These are the world's, because their characters are not in the game. */
    passages: Map<string, Passage>;
  }
  interface Character {
    passageDone: boolean;
  }
}

/** How far the step that a player saw may be from the room's clock. */
const MAX_SKEW_STEPS = 60;
const MAX_MISSES = 9999;

const passageOf = ({ id }: Character, world: World) => world.passages.get(id) as Passage;

export const hasCrossed = ({ cover }: Passage): boolean => cover >= PASSAGE_COVERS;

function payForMisses(character: Character, misses: number): void {
  character.health = Math.max(
    Math.min(1, character.health),
    character.health - misses * MISS_DAMAGE,
  );
}

function startRound(character: Character, world: World): void {
  passageOf(character, world).roundStartStep = world.clockStep;
  character.revision++;
}

/** For a character whose snapshot has been taken: from here on it is only shown to its player. */
export function waitInPassage(discarded: Character, world: World): void {
  discarded.activity = "passage";
  payForMisses(discarded, passageOf(discarded, world).misses);
  startRound(discarded, world);
}

/** For the character that has just been rebuilt from its snapshot. */
export function withdrawFromPassage(
  character: Character,
  discarded: Character,
  world: World,
): void {
  payForMisses(character, passageOf(character, world).misses);
  world.passages.delete(character.id);
  character.passageDone = true;
  alterBody(character.body, { revision: discarded.body.revision });
  addScore(character, SCORE_FOR.passage, world);
}

export const passage: System = {
  transient: ["world.passages.roundStartStep"],
  sections: [
    worldSection({
      key: "passages",
      phase: "pre-level",
      schema: z.array(
        z.object({
          memberId: savedId,
          scene: z.enum(["cutscene", "minigame"]).default("cutscene"),
          cover: savedInt(0, PASSAGE_COVERS - 1),
          misses: savedInt(0, MAX_MISSES),
        }),
      ),
      fresh(world) {
        world.passages = new Map();
      },
      capture: (world) =>
        Array.from(world.passages, ([memberId, { scene, cover, misses }]) => ({
          memberId,
          scene,
          cover,
          misses,
        })),
      restore(world, saved) {
        for (const { memberId, ...progress } of saved)
          world.passages.set(memberId, { ...progress, roundStartStep: 0 });
      },
    }),

    characterSection({
      key: "passageDone",
      phase: "pre-level",
      schema: z.boolean(),
      fresh(character) {
        character.passageDone = false;
      },
      capture: (character) => character.passageDone,
      restore(character, saved) {
        character.passageDone = saved;
      },
    }),
  ],

  actions: {
    endCutscene(character, _action, world) {
      const current = passageOf(character, world);
      if (current.scene !== "cutscene") return refuse("The cutscene is over.");
      current.scene = "minigame";
      startRound(character, world);
      characterProgressed(character, world);
      return accept();
    },

    stopMarker(character, { step }, world) {
      const current = passageOf(character, world);
      if (current.scene !== "minigame") return refuse("The cutscene is not over yet.");
      if (step < current.roundStartStep || Math.abs(step - world.clockStep) > MAX_SKEW_STEPS) {
        return refuse("That came too early or too late to be judged.");
      }
      if (isInZone(current.cover, step - current.roundStartStep)) current.cover++;
      else {
        current.misses = Math.min(MAX_MISSES, current.misses + 1);
        payForMisses(character, 1);
      }
      startRound(character, world);
      characterProgressed(character, world);
      return accept();
    },
  },

  onDoor({ id, passageDone }, door, world) {
    if (door.id !== PASSAGE_DOOR || passageDone) return;
    world.passages.set(id, { scene: "cutscene", cover: 0, misses: 0, roundStartStep: 0 });
  },

  onExpel({ id }, world) {
    world.passages.delete(id);
  },
};
