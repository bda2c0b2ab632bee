import { Low } from "lowdb";
import { type Deferred, deferred } from "../concurrency.ts";
import { isSaveError, messageOf, SaveError } from "../errors.ts";
import { type RecordHeader, type SaveRecord, UNDO } from "../store/records.ts";
import type { SaveWriter } from "../store/store.ts";
import type { CapturedRecord } from "./commitMaker.ts";

export type CheckpointRules = {
  /** Shares one history entry with the checkpoints of its kind in the last few seconds. */
  merge?: boolean;
  /** Nothing captured after it may be stored before it is. */
  blocks?: boolean;
  /** It is a stored checkpoint with a new name or pin, so no other stands for it. */
  amends?: boolean;
};

type Retries = { failures: number; retryAt: number };
type Checkpoint = CapturedRecord & CheckpointRules & Retries & { done: Deferred<RecordHeader> };

export type RecordEvents = {
  /** Captures the game for a fold. */
  captureAutosave(): CapturedRecord | undefined;
  onWritten(record: SaveRecord, durationMs: number): void;
  /** `isLasting` once a failure that holds up the game's commits has outlasted the quick retries. */
  onFailed(error: SaveError, isLasting: boolean): void;
};

/** Whoever waits for a write is told of its failure after this many attempts, in under a second. */
const ATTEMPTS = 5;
const FIRST_RETRY_MS = 25;
const LAST_RETRY_MS = 1000;
const MERGE_WINDOW_MS = 5000;
const MAX_WAITING = 64;

/** Writes one save's whole records through lowdb, one at a time, and retries them until they land. */
export class RecordWriter {
  /** Once set, what has failed a few times is dropped, so that the save can be given up. */
  isFinishing = false;

  readonly #saveId: string;
  readonly #events: RecordEvents;
  readonly #low: Low<SaveRecord | null>;
  readonly #checkpoints: Checkpoint[] = [];
  /** A record is wanted that holds the commits up to this number. */
  #fold: (Retries & { upTo: number; blocks: boolean }) | undefined;
  #writing: Checkpoint | "fold" | undefined;
  #openEntry: { kind: string; sequence: number; since: number } | undefined;

  constructor(saveId: string, writer: SaveWriter, events: RecordEvents) {
    this.#saveId = saveId;
    this.#events = events;
    const read = async () => (await writer.read()).records[0] ?? null;
    const write = (record: SaveRecord | null) => writer.write(record as SaveRecord);
    this.#low = new Low<SaveRecord | null>({ read, write }, null);
  }

  get isIdle(): boolean {
    return !this.#writing && !this.#fold && this.#checkpoints.length === 0;
  }

  get wantsFold(): boolean {
    return this.#fold !== undefined;
  }

  get hasCheckpoints(): boolean {
    return this.#checkpoints.length > 0;
  }

  get isFailing(): boolean {
    return (this.#fold?.failures ?? 0) + (this.#checkpoints[0]?.failures ?? 0) > 0;
  }

  /** Whether commits have to wait for a record. */
  get blocksCommits(): boolean {
    return this.#fold?.blocks === true || this.blocksFolds;
  }

  get blocksFolds(): boolean {
    return this.#checkpoints.length > 0 && this.#checkpoints.some(({ blocks }) => blocks);
  }

  get dueAt(): number {
    if (this.#writing || this.isIdle) return Infinity;
    const foldAt = this.blocksFolds ? undefined : this.#fold?.retryAt;
    return Math.min(this.#checkpoints[0]?.retryAt ?? Infinity, foldAt ?? Infinity);
  }

  /** With `blocks`, the store has refused commits, and only a record can take their place. */
  wantFold(upTo: number, blocks: boolean): void {
    this.#fold ??= { upTo, blocks, failures: 0, retryAt: 0 };
    this.#fold.upTo = upTo;
    this.#fold.blocks ||= blocks;
  }

  /** One that has not been tried gives way to a newer one like it, whose result it shares. */
  add(record: CapturedRecord, rules: CheckpointRules): Promise<RecordHeader> {
    const { kind, by } = record.header;
    const index = this.#checkpoints.findIndex(
      ({ header, merge, amends }, at) =>
        at > 0 &&
        kind !== UNDO &&
        header.kind === kind &&
        !(amends || rules.amends) &&
        (header.by === by || (merge && rules.merge)),
    );
    const done = deferred<RecordHeader>();
    if (index >= 0) this.#checkpoints.splice(index, 1)[0]?.done.resolve(done.promise);
    if (this.#checkpoints.length >= MAX_WAITING && !rules.blocks) {
      throw new SaveError("unavailable", `${MAX_WAITING} checkpoints are waiting for the disk.`);
    }
    this.#checkpoints.push({ ...record, ...rules, failures: 0, retryAt: 0, done });
    return done.promise;
  }

  /** Returns whether commits were waiting for it. */
  dropFold(): boolean {
    const blocked = this.#fold?.blocks === true;
    this.#fold = undefined;
    return blocked;
  }

  cancel(error: unknown): void {
    this.#fold = undefined;
    for (const { done } of this.#checkpoints.splice(0)) done.reject(error);
  }

  /** Call it when `dueAt` has come. */
  async writeNext(): Promise<void> {
    const [first] = this.#checkpoints;
    // A checkpoint that waits for a retry lets a fold go first: that needs no new space on the disk.
    const checkpoint = first && first.retryAt <= performance.now() ? first : undefined;
    if (checkpoint?.failures === 0) this.#placeInHistory(checkpoint);
    const retries = checkpoint ?? this.#fold;
    const captured = checkpoint ?? this.#events.captureAutosave();
    if (!retries || !captured) return;

    this.#writing = checkpoint ?? "fold";
    const startedAt = performance.now();
    try {
      const record = { header: captured.header, document: await captured.document };
      this.#low.data = record;
      await this.#low.write();
      this.#writing = undefined;
      if (checkpoint) this.#remove(checkpoint).done.resolve(record.header);
      if ((record.header.commit ?? 0) >= (this.#fold?.upTo ?? Infinity)) this.#fold = undefined;
      this.#events.onWritten(record, performance.now() - startedAt);
    } catch (cause) {
      this.#writing = undefined;
      this.#failed(retries, checkpoint, cause);
    } finally {
      this.#low.data = null;
    }
  }

  #remove(checkpoint: Checkpoint): Checkpoint {
    if (this.#checkpoints[0] === checkpoint) this.#checkpoints.shift();
    return checkpoint;
  }

  #failed(retries: Retries & CheckpointRules, checkpoint: Checkpoint | undefined, cause: unknown) {
    const message = `Save ${this.#saveId} could not be written: ${messageOf(cause)}`;
    const error = isSaveError(cause, "ownership-lost")
      ? cause
      : new SaveError("write-failed", message, { cause });
    const waitMs = Math.min(FIRST_RETRY_MS * 2 ** retries.failures++, LAST_RETRY_MS);
    retries.retryAt = performance.now() + waitMs;
    const isLasting = retries.failures >= ATTEMPTS;
    if (isLasting) {
      if (checkpoint) this.#refuseWaiting(error);
      if (this.isFinishing && retries.blocks) this.cancel(error);
      else if (checkpoint && this.isFinishing) this.#remove(checkpoint);
      else if (this.isFinishing) this.#fold = undefined;
    }
    this.#events.onFailed(error, isLasting && retries.blocks === true);
  }

  /** None is tried until the first lands, and whoever asked for them must not wait for that. */
  #refuseWaiting(error: SaveError): void {
    for (const waiting of [...this.#checkpoints]) {
      waiting.done.reject(error);
      // These were for a change that is now refused, and must not happen later by surprise.
      const isMoot = waiting.amends || (waiting.header.kind === UNDO && !waiting.blocks);
      if (isMoot) this.#checkpoints.splice(this.#checkpoints.indexOf(waiting), 1);
    }
  }

  #placeInHistory({ header, merge }: Checkpoint): void {
    const { kind, sequence } = header;
    const entry = this.#openEntry;
    const now = performance.now();
    const joins = merge && entry?.kind === kind && now - entry.since < MERGE_WINDOW_MS;
    if (joins) header.replaces = entry.sequence;
    this.#openEntry = merge ? { kind, sequence, since: joins ? entry.since : now } : undefined;
  }
}
