import { setFlagsFromString } from "node:v8";

/**
 * How far the heap grows between full collections. Rooms make so little garbage that V8 would
 * settle on 10%, and a busy core would stall for one every few seconds, not every few minutes.
 */
const HEAP_GROWTH_PERCENT = 200;

/** Call it last, because a changed flag voids the code cache of Node's own modules. */
export function tuneRuntime(): void {
  setFlagsFromString(`--heap-growing-percent=${HEAP_GROWTH_PERCENT}`);
}
