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
import { worldSection } from "../saving/sections.ts";
import type { Character, Passage, World } from "../state.ts";
import { accept, refuse, type System } from "../system.ts";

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

/** Never before the step that was claimed, so a client that claims one ahead gains no time. */
function startRound(
  { id }: Character,
  passage: Omit<Passage, "roundStartStep">,
  world: World,
  claimedStep = 0,
) {
  const roundStartStep = Math.max(world.clockStep, claimedStep);
  world.passages = new Map(world.passages).set(id, { ...passage, roundStartStep });
}

function endPassage({ id }: Character, world: World): void {
  world.passages = new Map([...world.passages].filter(([memberId]) => memberId !== id));
}

/** For a character whose snapshot has been taken: from here on it is only shown to its player. */
export function waitInPassage(discarded: Character, world: World): void {
  discarded.activity = "passage";
  payForMisses(discarded, passageOf(discarded, world).misses);
  startRound(discarded, passageOf(discarded, world), world);
}

/** For the character that has just been rebuilt from its snapshot. */
export function withdrawFromPassage(
  character: Character,
  discarded: Character,
  world: World,
): void {
  payForMisses(character, passageOf(character, world).misses);
  endPassage(character, world);
  character.passageDone = true;
  alterBody(character.body, { revision: discarded.body.revision });
  addScore(character, SCORE_FOR.passage);
}

export const passage = {
  sections: [
    worldSection({
      key: "passages",
      progress: [(world) => world.passages],
      schema: z.array(
        z.object({
          memberId: savedId,
          scene: z.enum(["cutscene", "minigame"]).default("cutscene"),
          cover: savedInt(0, PASSAGE_COVERS - 1),
          misses: savedInt(0, MAX_MISSES),
        }),
      ),
      capture: (world) =>
        Array.from(world.passages, ([memberId, { scene, cover, misses }]) => ({
          memberId,
          scene,
          cover,
          misses,
        })),
      restore(world, saved) {
        world.passages = new Map(
          saved.map(({ memberId, ...passage }) => [memberId, { ...passage, roundStartStep: 0 }]),
        );
      },
    }),
  ],

  actions: {
    endCutscene(character, _action, world) {
      const current = passageOf(character, world);
      if (current.scene !== "cutscene") return refuse("The cutscene is over.");
      startRound(character, { ...current, scene: "minigame" }, world);
      return accept();
    },

    stopMarker(character, { step }, world) {
      const current = passageOf(character, world);
      if (current.scene !== "minigame") return refuse("The cutscene is not over yet.");
      if (step < current.roundStartStep || Math.abs(step - world.clockStep) > MAX_SKEW_STEPS) {
        return refuse("That came too early or too late to be judged.");
      }
      if (isInZone(current.cover, step - current.roundStartStep)) {
        startRound(character, { ...current, cover: current.cover + 1 }, world, step);
      } else {
        startRound(
          character,
          { ...current, misses: Math.min(MAX_MISSES, current.misses + 1) },
          world,
        );
        payForMisses(character, 1);
      }
      return accept();
    },
  },

  onDoor(character, door, world) {
    if (door.id !== PASSAGE_DOOR || character.passageDone) return;
    startRound(character, { scene: "cutscene", cover: 0, misses: 0 }, world);
  },

  onExpel: endPassage,
} satisfies System;
