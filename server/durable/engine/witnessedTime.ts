// A deleted save goes after 30 days that this store has seen pass, a few hours at a time. A clock
// that jumps adds nothing to them, so a wrong one expires nothing.
import { z } from "zod";
import { DAY_MS, GRACE_MS } from "../store/retention.ts";

/** Stretches of the clock in which it was read often enough to be believed, as they came. */
export const WitnessedTime = z.array(z.tuple([z.number(), z.number()]));
export type WitnessedTime = z.infer<typeof WitnessedTime>;

/** A longer step is a jump, or a server that was off. The last step may be false, so it is added on. */
const MAX_STEP_MS = DAY_MS;
const NEEDED_MS = GRACE_MS + MAX_STEP_MS;
const MAX_STRETCHES = 1000;

export function withReading(stretches: WitnessedTime, now: number): WitnessedTime {
  const [from, to] = stretches.at(-1) ?? [now, now];
  const follows = now >= to && now - to <= MAX_STEP_MS;
  const earlier = follows ? stretches.slice(0, -1) : stretches;
  const all: WitnessedTime = [...earlier, [follows ? from : now, now]];
  return all.slice(-Math.min(MAX_STRETCHES, lookBack(all).stretchCount));
}

/** Saves deleted before this time have had their 30 days. */
export const expiredBefore = (stretches: WitnessedTime): number => lookBack(stretches).earliest;

function lookBack(stretches: WitnessedTime): { earliest: number; stretchCount: number } {
  let remainingMs = NEEDED_MS;
  let earliest = Infinity;
  for (const [index, [from, to]] of stretches.toReversed().entries()) {
    earliest = Math.min(earliest, Math.max(from, to - remainingMs));
    remainingMs -= to - from;
    if (remainingMs <= 0) return { earliest, stretchCount: index + 1 };
  }
  return { earliest: -Infinity, stretchCount: stretches.length };
}
