// What keeps V8's own work from making steps late.
import { readdirSync } from "node:fs";
import { availableParallelism, constants, getPriority, setPriority } from "node:os";
import { setFlagsFromString } from "node:v8";
import type { Logger } from "pino";

/**
 * How far the heap grows between full collections. Rooms make so little garbage that V8 would
 * settle on 10%, and a busy core would stall for one every few seconds, not every few minutes.
 */
const HEAP_GROWTH_PERCENT = 200;
/** A thread this much nicer still gets a tenth of a busy core, which is plenty for writing saves. */
const HELPER_NICENESS = 10;

/** Call it last, because a changed flag voids the code cache of Node's own modules. */
export function tuneRuntime(log: Logger): void {
  setFlagsFromString(`--heap-growing-percent=${HEAP_GROWTH_PERCENT}`);
  if (process.platform !== "linux" || availableParallelism() > 1) return;
  try {
    putMainThreadFirst();
  } catch (error) {
    log.warn({ err: error }, "the helper threads keep their priority");
  }
}

/** On a single core, V8's compiler and collector would take it from a tick for milliseconds. */
function putMainThreadFirst(): void {
  const niceness = Math.min(getPriority() + HELPER_NICENESS, constants.priority.PRIORITY_LOW);
  for (const thread of readdirSync("/proc/self/task").map(Number)) {
    if (thread !== process.pid) setPriority(thread, niceness);
  }
}
