import type { Append, SaveStore } from "../store/store.ts";

/** What the queue needs of an open save. Times are on the clock of `performance.now()`. */
export interface QueuedSave {
  /** When it wants to be in a batch. Infinity if it does not. */
  commitDueAt(): number;
  /** Captures what has changed. Never throws. */
  takeAppend(): Append | undefined;
  appended(error: unknown, durationMs: number): void;
  /** When it wants to write a whole record. Infinity if it does not. */
  recordDueAt(): number;
  /** Never rejects. */
  writeRecord(): Promise<void>;
  /** Brings the status up to date. Returns false when there is nothing left to watch. */
  review(now: number): boolean;
}

const REVIEW_INTERVAL_MS = 50;
/** A sync costs more CPU than many commits do, so those nearly due join a batch that is leaving. */
const RIDE_ALONG_MS = 100;
/** For the same reason, batches begin at least this far apart. */
const BATCH_INTERVAL_MS = 6;
/** Capturing gives the event loop back after this long. */
const SLICE_MS = 2;
/** On a slow disk the other folds wait uncaptured. */
const MAX_RECORDS_IN_FLIGHT = 32;

/**
 * Decides when the open saves write. Their commits go to the store in batches, one at a time: all
 * that arrives during a sync shares the next, so a slow disk costs latency and not throughput.
 * It captures only on a turn of the event loop of its own, so never in the middle of a step.
 */
export class CommitQueue {
  readonly #store: SaveStore;
  readonly #watched = new Set<QueuedSave>();
  readonly #wantBatch = new Set<QueuedSave>();
  readonly #nearlyDue = new Set<QueuedSave>();
  readonly #wantRecord = new Set<QueuedSave>();
  #reviewTimer: NodeJS.Timeout | undefined;
  #isBatching = false;
  #lastBatch: { at: number; durationMs: number; onlySave?: QueuedSave } = { at: 0, durationMs: 0 };
  #recordsInFlight = 0;
  #areRecordsPlanned = false;

  constructor(store: SaveStore) {
    this.#store = store;
  }

  /** Looks at a save now, and after that until its `review` returns false. */
  watch(save: QueuedSave): void {
    this.#watched.add(save);
    this.#reviewTimer ??= setInterval(() => this.#review(), REVIEW_INTERVAL_MS);
    this.#offer(save, performance.now());
  }

  #review(): void {
    const now = performance.now();
    for (const save of this.#watched) {
      if (save.review(now)) this.#offer(save, now);
      else this.#watched.delete(save);
    }
    if (this.#watched.size > 0) return;
    clearInterval(this.#reviewTimer);
    this.#reviewTimer = undefined;
  }

  #offer(save: QueuedSave, now: number): void {
    // A commit may have to wait for the batch before it, and then for its own.
    const dueInMs = save.commitDueAt() - 2 * this.#lastBatch.durationMs - now;
    if (dueInMs <= 0) {
      this.#wantBatch.add(save);
      this.#planBatch();
    } else if (dueInMs <= RIDE_ALONG_MS) this.#nearlyDue.add(save);
    if (save.recordDueAt() <= now) {
      this.#wantRecord.add(save);
      this.#planRecords();
    }
  }

  #planBatch(): void {
    if (this.#isBatching || this.#wantBatch.size === 0) return;
    this.#isBatching = true;
    const { at, onlySave } = this.#lastBatch;
    // A save that has the disk to itself gains nothing by waiting for others.
    const isAlone =
      onlySave !== undefined && this.#wantBatch.size === 1 && this.#wantBatch.has(onlySave);
    const waitMs = isAlone ? 0 : at + BATCH_INTERVAL_MS - performance.now();
    if (waitMs >= 1) setTimeout(this.#sendBatch, waitMs);
    else setImmediate(this.#sendBatch);
  }

  readonly #sendBatch = async (): Promise<void> => {
    const saves: QueuedSave[] = [];
    const batch: Append[] = [];
    let sliceEndsAt = performance.now() + SLICE_MS;
    for (const save of new Set([...this.#wantBatch, ...this.#nearlyDue])) {
      if (performance.now() > sliceEndsAt) {
        await new Promise(setImmediate);
        sliceEndsAt = performance.now() + SLICE_MS;
      }
      this.#wantBatch.delete(save);
      this.#nearlyDue.delete(save);
      const append = save.takeAppend();
      if (!append) continue;
      saves.push(save);
      batch.push(append);
    }
    if (batch.length > 0) await this.#append(saves, batch);
    this.#isBatching = false;
    this.#planBatch();
  };

  async #append(saves: QueuedSave[], batch: Append[]): Promise<void> {
    const at = performance.now();
    const refusals = await this.#store
      .append(batch)
      .catch((error) => new Map(batch.map(({ writer }) => [writer, error])));
    const durationMs = performance.now() - at;
    this.#lastBatch = { at, durationMs, onlySave: saves.length === 1 ? saves[0] : undefined };
    for (const [index, { writer }] of batch.entries()) {
      saves[index]?.appended(refusals.get(writer), durationMs);
    }
  }

  #planRecords(): void {
    if (this.#areRecordsPlanned || this.#wantRecord.size === 0) return;
    if (this.#recordsInFlight >= MAX_RECORDS_IN_FLIGHT) return;
    this.#areRecordsPlanned = true;
    setImmediate(() => this.#startRecords());
  }

  #startRecords(): void {
    const sliceEndsAt = performance.now() + SLICE_MS;
    for (const save of this.#wantRecord) {
      const now = performance.now();
      if (now > sliceEndsAt || this.#recordsInFlight >= MAX_RECORDS_IN_FLIGHT) break;
      this.#wantRecord.delete(save);
      if (save.recordDueAt() > now) continue;
      this.#recordsInFlight++;
      void save.writeRecord().then(() => {
        this.#recordsInFlight--;
        this.watch(save);
        this.#planRecords();
      });
    }
    this.#areRecordsPlanned = false;
    this.#planRecords();
  }
}
