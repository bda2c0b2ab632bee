import { endsWithin } from "../concurrency.ts";
import { messageOf } from "../errors.ts";
import type { SaveStore } from "../store/store.ts";

export type Health = { ok: true } | { ok: false; reason: string };

const FRESH_MS = 500;
const TIMEOUT_MS = 2000;

/** Tries a write. However often it is asked, it makes at most two a second, and one at a time. */
export function healthProbe(store: SaveStore): () => Promise<Health> {
  let probe = Promise.resolve();
  let staleAt = 0;
  return async () => {
    if (performance.now() >= staleAt) {
      staleAt = Infinity;
      probe = store.probe().finally(() => {
        staleAt = performance.now() + FRESH_MS;
      });
    }
    try {
      if (await endsWithin(probe, TIMEOUT_MS)) return { ok: true };
      return { ok: false, reason: `A test write took more than ${TIMEOUT_MS} ms.` };
    } catch (error) {
      return { ok: false, reason: `A test write failed: ${messageOf(error)}` };
    }
  };
}
