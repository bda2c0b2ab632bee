import pMap from "p-map";
import pTimeout from "p-timeout";

/** Runs the tasks of each key one at a time, in the order they came. */
export class KeyedQueue {
  readonly #tails = new Map<string, Promise<unknown>>();

  run<Result>(key: string, task: () => Promise<Result>): Promise<Result> {
    const result = (this.#tails.get(key) ?? Promise.resolve()).then(task);
    const forget = () => {
      if (this.#tails.get(key) === tail) this.#tails.delete(key);
    };
    const tail = result.then(forget, forget);
    this.#tails.set(key, tail);
    return result;
  }

  /** Resolves when the tasks queued so far have ended. */
  async drained(): Promise<void> {
    await Promise.all(this.#tails.values());
  }
}

/** Whether `work` succeeded in time. It is not cancelled if it did not. */
export function endsWithin(work: Promise<unknown>, timeoutMs: number): Promise<boolean> {
  const ended = work.then(() => true);
  return pTimeout(ended, { milliseconds: Math.max(1, timeoutMs), fallback: () => false });
}

/** `Promise.all` that fails only once nothing is still running, so that a retry cannot overlap. */
export async function allEnded(work: readonly Promise<unknown>[]): Promise<void> {
  await Promise.allSettled(work);
  await Promise.all(work);
}

const BULK_WORKERS = 8;

/** Maps a long list a few items at a time, keeping its order. */
export function mapInBulk<Item, Result>(
  items: readonly Item[],
  map: (item: Item) => Promise<Result>,
): Promise<Result[]> {
  return pMap(items, map, { concurrency: BULK_WORKERS });
}

export type Deferred<Value> = {
  promise: Promise<Value>;
  resolve(value: Value | Promise<Value>): void;
  reject(error: unknown): void;
};

/** Node 20 has no `Promise.withResolvers`. Nobody has to wait for this one, even if it rejects. */
export function deferred<Value>(): Deferred<Value> {
  const made = {} as Deferred<Value>;
  made.promise = new Promise((resolve, reject) => Object.assign(made, { resolve, reject }));
  made.promise.catch(() => {});
  return made;
}
