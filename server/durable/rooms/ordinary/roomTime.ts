/** `setTimeout` fires at once when asked for more. */
const LONGEST_TIMEOUT_MS = 2 ** 31 - 1;

/** Like `setTimeout`, for any delay, and never early. Returns the function that cancels it. */
export function after(delayMs: number, run: () => void): () => void {
  const dueAt = performance.now() + delayMs;
  const arm = (): NodeJS.Timeout => {
    const leftMs = Math.min(Math.max(dueAt - performance.now(), 0), LONGEST_TIMEOUT_MS);
    return setTimeout(() => {
      if (performance.now() >= dueAt) run();
      else timer = arm();
    }, leftMs).unref();
  };
  let timer = arm();
  return () => clearTimeout(timer);
}

/** A room's age. It goes on from where it was saved, and no change of the date affects it. */
export class RoomTime {
  #originMs = performance.now();

  get nowMs(): number {
    return Math.round(performance.now() - this.#originMs);
  }

  set nowMs(timeMs: number) {
    this.#originMs = performance.now() - timeMs;
  }
}
