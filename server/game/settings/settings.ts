import { z } from "zod";
import { DIFFICULTIES, type Difficulty } from "../../../shared/content/ids.ts";
import { Random, randomFrom } from "../../../shared/random.ts";
import { MAX_COUNT, savedSecondsAsSteps, secondsOf } from "../savedValues.ts";
import { type System, worldSection } from "../system.ts";

declare module "../state.ts" {
  interface World {
    difficulty: Difficulty;
    npcsCanBeHurt: boolean;
    /** Loot seeds and the tortoise plan are drawn from it when they are first needed. */
    seed: string;
    /** For rolls during play. It is saved, so loading again does not roll again. */
    random: Random;
    playSteps: number;
  }
}

const word = z.int32();

export const settings: System = {
  sections: [
    worldSection({
      key: "difficulty",
      phase: "pre-level",
      schema: z.enum(DIFFICULTIES),
      fresh(world) {
        world.difficulty = "NORMAL";
      },
      capture: (world) => world.difficulty,
      restore(world, saved) {
        world.difficulty = saved;
      },
    }),

    worldSection({
      key: "npcsCanBeHurt",
      phase: "pre-level",
      schema: z.boolean(),
      fresh(world) {
        world.npcsCanBeHurt = false;
      },
      capture: (world) => world.npcsCanBeHurt,
      restore(world, saved) {
        world.npcsCanBeHurt = saved;
      },
    }),

    worldSection({
      key: "random",
      phase: "pre-level",
      schema: z.object({
        seed: z.string().max(200).default(""),
        // A generator whose words are all zero gives nothing else.
        state: z
          .tuple([word, word, word, word])
          .refine((words) => words.some(Boolean))
          .optional(),
      }),
      fresh(world) {
        world.seed = "";
        world.random = randomFrom("", "play");
      },
      capture: (world) => ({ seed: world.seed, state: world.random.state }),
      restore(world, { seed, state }) {
        world.seed = seed;
        world.random = state ? new Random(state) : randomFrom(seed, "play");
      },
    }),

    worldSection({
      key: "playSeconds",
      phase: "pre-level",
      schema: savedSecondsAsSteps(MAX_COUNT),
      fresh(world) {
        world.playSteps = 0;
      },
      capture: (world) => secondsOf(Math.min(MAX_COUNT, world.playSteps)),
      restore(world, steps) {
        world.playSteps = steps;
      },
    }),
  ],
};
