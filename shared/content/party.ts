// What friends do for each other, and what they say.
import { PIXEL, stepsIn } from "../movement/units.ts";

export const DOWNED = {
  /** How long a hero can wait for help. The time stands still while it is being given. */
  steps: stepsIn(20),
  reviveSteps: stepsIn(2),
  /** How near the friend has to stand. */
  reach: 26 * PIXEL,
  healthPercent: 40,
  protectedSteps: stepsIn(1.5),
} as const;

/** Nobody types, so there is nothing to moderate. Each also marks where its hero stands. */
export const CALLS = {
  here: "Over here!",
  help: "Help!",
  wait: "Wait for me",
  go: "Let's go",
  danger: "Look out!",
  loot: "Take this",
  thanks: "Thanks!",
  sorry: "Sorry!",
} as const;
export type Call = keyof typeof CALLS;
export const CALL_IDS = Object.keys(CALLS) as Call[];
export const CALL_GAP_STEPS = stepsIn(1);

export const VOTE_STEPS = stepsIn(30);
