import { z } from "zod";
import { MAX_COUNT } from "../../../shared/fields.ts";
import { Random, randomFrom } from "../../../shared/random.ts";
import { savedSecondsAsSteps, secondsOf } from "../savedValues.ts";
import { worldSection } from "../saving/sections.ts";
import type { System } from "../system.ts";

const word = z.int32();

export const settings = {
  sections: [
    worldSection({
      key: "random",
      progress: [(world) => world.random.draws],
      schema: z.object({
        seed: z.string().max(200).default(""),
        // A generator whose words are all zero gives nothing else.
        state: z
          .tuple([word, word, word, word])
          .refine((words) => words.some(Boolean))
          .optional(),
      }),
      capture: (world) => ({ seed: world.seed, state: world.random.state }),
      restore(world, { seed, state }) {
        world.seed = seed;
        world.random = state ? new Random(state) : randomFrom(seed, "play");
      },
    }),

    worldSection({
      key: "playSeconds",
      progress: [],
      volatile: true,
      schema: savedSecondsAsSteps(MAX_COUNT),
      capture: (world) => secondsOf(Math.min(MAX_COUNT, world.playSteps)),
      restore(world, steps) {
        world.playSteps = steps;
      },
    }),
  ],
} satisfies System;
