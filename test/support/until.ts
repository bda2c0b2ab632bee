import { setTimeout as delay } from "node:timers/promises";

/** Like vitest's `waitUntil`, which the benchmarks cannot load. */
export async function until(condition: () => unknown, { patienceMs = 20_000, everyMs = 5 } = {}) {
  const deadline = performance.now() + patienceMs;
  while (!(await condition())) {
    if (performance.now() > deadline) throw new Error(`Waited in vain for ${condition}`);
    await delay(everyMs);
  }
}
