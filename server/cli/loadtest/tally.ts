export const COUNTS = [
  "joined",
  "doors",
  "kills",
  "pickups",
  "deaths",
  "saves",
  "rejoins",
  "bytesDown",
  "buttonChanges",
  "playerSeconds",
] as const;
export const TIMINGS = ["roundTripMs", "joinMs", "saveMs", "botLagMs"] as const;

export type Counts = Record<(typeof COUNTS)[number], number>;
export type Timing = (typeof TIMINGS)[number];

/** What one thread's bots have seen since it last reported. */
export interface Tally {
  counts: Counts;
  timings: Record<Timing, number[]>;
  errors: string[];
}

export function recordOf<Key extends string, Value>(
  keys: readonly Key[],
  create: (key: Key) => Value,
) {
  return Object.fromEntries(keys.map((key) => [key, create(key)])) as Record<Key, Value>;
}

export const emptyTally = (): Tally => ({
  counts: recordOf(COUNTS, () => 0),
  timings: recordOf(TIMINGS, () => []),
  errors: [],
});
