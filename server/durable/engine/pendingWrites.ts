import { type Deferred, deferred } from "../concurrency.ts";
import { isSaveError, SaveError } from "../errors.ts";
import type { Logger } from "../logger.ts";
import {
  AUTOSAVE,
  type Commit,
  type RecordHeader,
  type RecordLabel,
  type SaveRecord,
  UNDO,
} from "../store/records.ts";
import type { Append, SaveWriter } from "../store/store.ts";
import type { CapturedRecord, CommitMaker } from "./commitMaker.ts";
import type { CommitQueue, QueuedSave } from "./commitQueue.ts";
import { TicketGate } from "./gate.ts";
import { type CheckpointRules, RecordWriter } from "./recordWriter.ts";
import {
  commitDueAt,
  nothingUnsaved,
  type SaveStatus,
  statusOf,
  type UnsavedSince,
  type Urgency,
} from "./urgency.ts";

/** `kind` is `commit` for changes, or else a record's. `bytes` is the length of their JSON. */
export type CommitEvent = { saveId: string; kind: string; durationMs: number; bytes: number };
export type FailureEvent = { saveId: string; error: unknown };

export type Observers = {
  logger: Logger;
  /** Changes or a record were synced. */
  onCommit?(event: CommitEvent): void;
  /** An attempt to write failed. */
  onFailure?(event: FailureEvent): void;
};

export type PendingWritesParts = {
  saveId: string;
  writer: SaveWriter;
  maker: CommitMaker;
  queue: CommitQueue;
  observers: Observers;
  /** The sizes of the newest record and of the commits after it, as the save was opened. */
  recordBytes: number;
  unfoldedBytes: number;
  onStatus(status: SaveStatus): void;
  /** Nothing more can be saved: ownership is lost, or the game cannot be captured. */
  onBroken(error: unknown): void;
};

/** The game at one moment, and what is waiting for it to be stored. Unchanged, it has no commit. */
type Capture = { commit: Commit | undefined; number: number; ticket: number; since: UnsavedSince };

/** A save is folded once its commits are this many times its record, or this large. */
const FOLD_RATIO = 2;
const MIN_FOLD_BYTES = 128 * 1024;
/** About what a store adds to each commit. */
const COMMIT_OVERHEAD_BYTES = 150;

/** What one open save has yet to store: changes that are not captured, then commits, then records. */
export class PendingWrites implements QueuedSave {
  status: SaveStatus = "saved";
  readonly gate: TicketGate;
  /** Resolves after `stop`, once nothing is being written and nothing will be. */
  readonly drained: Promise<void>;

  readonly #parts: PendingWritesParts;
  readonly #records: RecordWriter;
  readonly #drained = deferred<void>();
  readonly #flushes = new Set<Deferred<void>>();
  #uncaptured = nothingUnsaved();
  #capturedTicket = 0;
  #wantsThorough = false;
  /** In order, until they are known to be stored. */
  #captures: Capture[] = [];
  #inBatch: Capture[] | undefined;
  #recordBytes: number;
  #unfoldedBytes: number;
  #isStopped = false;
  /** False until the first capture, and after one that threw and may have left it half updated. */
  #isSourceSound = false;
  #isInDoubt = false;
  #hasLoggedFailure = false;

  constructor(parts: PendingWritesParts) {
    this.#parts = parts;
    this.#recordBytes = parts.recordBytes;
    this.#unfoldedBytes = parts.unfoldedBytes;
    this.drained = this.#drained.promise;
    this.gate = new TicketGate(parts.onBroken);
    this.#records = new RecordWriter(parts.saveId, parts.writer, {
      captureAutosave: () => this.#captureAutosave(),
      onWritten: (record, durationMs) => this.#recordWritten(record, durationMs),
      onFailed: (error, isLasting) => this.#recordFailed(error, isLasting),
    });
  }

  get unsavedSince(): UnsavedSince {
    if (this.#captures.length === 0) return this.#uncaptured;
    const oldest = { ...this.#uncaptured };
    for (const { since } of this.#captures) {
      oldest.progress = Math.min(oldest.progress, since.progress);
      oldest.minor = Math.min(oldest.minor, since.minor);
    }
    return oldest;
  }

  changed(urgency: Urgency): void {
    if (this.#uncaptured[urgency] !== Infinity || this.#isStopped) return;
    this.#uncaptured[urgency] = performance.now();
    this.#notify();
  }

  /** Closes the gate until the game as it is now, or as it is a moment later, is stored. */
  commit(): void {
    const isWaiting = this.gate.drawn++ > this.#capturedTicket;
    if (isWaiting || this.#isStopped) return;
    this.#uncaptured.progress = Math.min(this.#uncaptured.progress, performance.now());
    this.#notify();
  }

  flush(): Promise<void> {
    const flushed = deferred<void>();
    if (this.#isStopped) flushed.reject(closed());
    else {
      this.#wantsThorough = true;
      this.#flushes.add(flushed);
      this.commit();
      this.gate.pass(() => this.#flushes.delete(flushed) && flushed.resolve());
    }
    return flushed.promise;
  }

  /** Captures now. Throws if the save is closed or the game cannot be captured. */
  capture(isThorough: boolean): void {
    const { maker, saveId, observers } = this.#parts;
    if (this.#isStopped) throw closed();
    try {
      const repairs = maker.source.takeRepairs?.() ?? [];
      if (repairs.length > 0) {
        observers.logger.warn({ saveId, repairs }, "Repairing a save, and keeping an undo record");
        void this.#records.add(maker.record({ kind: UNDO, undoes: "repair" }), { blocks: true });
      }
      this.#isSourceSound = false;
      const commit = maker.commit(isThorough || this.#wantsThorough);
      this.#isSourceSound = true;
      const ticket = this.gate.drawn;
      if (commit || ticket > this.#capturedTicket) {
        this.#captures.push({ commit, number: maker.number, ticket, since: this.#uncaptured });
      }
      if (commit) this.#unfoldedBytes += commit.edits.length + COMMIT_OVERHEAD_BYTES;
      this.#capturedTicket = ticket;
      this.#uncaptured = nothingUnsaved();
      if (maker.owesSummary) this.#uncaptured.minor = performance.now();
      this.#wantsThorough = false;
    } catch (error) {
      this.#parts.onBroken(error);
      throw error;
    }
  }

  /** Captures now, and keeps trying until the record is stored, even after its promise has rejected. */
  checkpoint(label: RecordLabel, rules: CheckpointRules): Promise<RecordHeader> {
    // Those that merge are routine, and may be as frequent as commits.
    this.capture(!rules.merge);
    return this.write(() => this.#parts.maker.record(label), rules);
  }

  write(record: () => CapturedRecord, rules: CheckpointRules = {}): Promise<RecordHeader> {
    if (this.#isStopped) throw closed();
    try {
      return this.#records.add(record(), rules);
    } finally {
      this.#notify();
    }
  }

  /** Writes a whole record soon. It need not be awaited: nothing waits for a fold. */
  fold(): void {
    if (this.#isStopped) return;
    this.#records.wantFold(this.#parts.maker.number, false);
    this.#notify();
  }

  /** Captures nothing more. What is captured already is whole, and is still written and folded. */
  stop(): void {
    if (this.#isStopped) return;
    if (this.#unfoldedBytes > 0 && this.#isSourceSound) this.fold();
    this.#isStopped = this.#records.isFinishing = true;
    this.#uncaptured = nothingUnsaved();
    this.#notify();
  }

  /** Stops, and drops what is waiting too. */
  cancel(error: unknown): void {
    this.#unfoldedBytes = 0;
    this.#captures = [];
    this.#records.cancel(error);
    this.#rejectFlushes(error);
    this.stop();
    this.#notify();
  }

  /** A save that may be passing to another process is not called saved. */
  doubt(isInDoubt: boolean): void {
    this.#isInDoubt = isInDoubt;
    this.review(performance.now());
  }

  commitDueAt(): number {
    if (this.#records.blocksCommits) return Infinity;
    const hasUnsent = this.#captures.at(-1) !== this.#inBatch?.at(-1);
    if (hasUnsent && this.#captures.length > 0) return 0;
    if (this.#isStopped) return Infinity;
    return this.gate.drawn > this.#capturedTicket ? 0 : commitDueAt(this.#uncaptured);
  }

  takeAppend(): Append | undefined {
    if (this.#records.blocksCommits) return undefined;
    const hasNews =
      this.gate.drawn > this.#capturedTicket || commitDueAt(this.#uncaptured) < Infinity;
    try {
      if (hasNews && !this.#isStopped) this.capture(false);
    } catch {
      // Reported through onBroken. What was captured before is still sent.
    }
    // With nothing changed there is nothing to wait for, but a flush has the store vouch for the rest.
    const isUnchanged = this.#flushes.size === 0 && this.#captures.every(({ commit }) => !commit);
    if (isUnchanged && !this.#records.blocksCommits) this.#stored(() => true);
    if (this.#captures.length === 0 || this.#records.blocksCommits) {
      this.#notify();
      return undefined;
    }
    this.#inBatch = this.#captures.slice();
    const commits: Commit[] = [];
    for (const { commit } of this.#inBatch) if (commit) commits.push(commit);
    return { writer: this.#parts.writer, commits };
  }

  appended(error: unknown, durationMs: number): void {
    const { saveId, maker, observers } = this.#parts;
    const sent = this.#inBatch ?? [];
    this.#inBatch = undefined;
    if (error === undefined) {
      for (const { commit } of observers.onCommit ? sent : []) {
        if (commit)
          observers.onCommit?.({ saveId, kind: "commit", durationMs, bytes: commit.edits.length });
      }
      this.#stored((capture) => sent.includes(capture));
      const isHeavy =
        this.#unfoldedBytes > Math.max(MIN_FOLD_BYTES, FOLD_RATIO * this.#recordBytes);
      if (isHeavy && !this.#isStopped && !this.#records.wantsFold)
        this.#records.wantFold(maker.number, false);
    } else {
      observers.onFailure?.({ saveId, error });
      if (isSaveError(error, "ownership-lost")) this.#parts.onBroken(error);
      else if (this.#captures.length > 0) this.#records.wantFold(maker.number, true);
    }
    this.#notify();
  }

  recordDueAt(): number {
    return this.#records.dueAt;
  }

  writeRecord(): Promise<void> {
    return this.#records.writeNext().then(() => this.#notify());
  }

  review(now: number): boolean {
    const isWriting = this.#captures.length > 0 || !!this.#inBatch || !this.#records.isIdle;
    if (this.#isStopped) {
      if (isWriting) return true;
      this.#rejectFlushes(closed());
      this.#drained.resolve();
      return false;
    }
    let status = statusOf(this.unsavedSince, now);
    if (status === "saved" && this.#records.hasCheckpoints) status = "saving";
    if (this.#records.isFailing || this.#isInDoubt) status = "failed";
    if (status !== this.status) {
      this.status = status;
      this.#parts.onStatus(status);
    }
    return isWriting || commitDueAt(this.#uncaptured) < Infinity;
  }

  #notify(): void {
    if (this.review(performance.now())) this.#parts.queue.watch(this);
  }

  #captureAutosave(): CapturedRecord | undefined {
    try {
      if (!this.#isStopped) this.capture(false);
      if (!this.#isSourceSound) throw closed();
      return this.#records.blocksFolds ? undefined : this.#parts.maker.record({ kind: AUTOSAVE });
    } catch (error) {
      // The commits that the store has are folded without the game.
      if (this.#records.dropFold()) this.cancel(error);
      this.#parts.onBroken(error);
      return undefined;
    }
  }

  #recordWritten({ header, document }: SaveRecord, durationMs: number): void {
    const { saveId, maker, observers } = this.#parts;
    observers.onCommit?.({ saveId, kind: header.kind, durationMs, bytes: document.length });
    if (this.#hasLoggedFailure && !this.#records.isFailing) {
      this.#hasLoggedFailure = false;
      observers.logger.info({ saveId }, "Saving works again");
    }
    const held = header.commit ?? 0;
    if (held === maker.number) this.#unfoldedBytes = 0;
    else if (header.kind === AUTOSAVE) this.#unfoldedBytes = COMMIT_OVERHEAD_BYTES;
    this.#recordBytes = document.length;
    this.#stored(({ number }) => number <= held);
  }

  #recordFailed(error: SaveError, isLasting: boolean): void {
    const { saveId, observers } = this.#parts;
    observers.onFailure?.({ saveId, error: error.cause ?? error });
    if (!this.#hasLoggedFailure) {
      observers.logger.error({ saveId, err: error }, "A save could not be written");
    }
    this.#hasLoggedFailure = true;
    if (error.code === "ownership-lost") this.#parts.onBroken(error);
    else if (isLasting && this.#isStopped) this.cancel(error);
    else if (isLasting) this.#rejectFlushes(error);
  }

  #stored(isStored: (capture: Capture) => boolean): void {
    let ticket = 0;
    while (this.#captures[0] && isStored(this.#captures[0])) {
      ticket = (this.#captures.shift() as Capture).ticket;
    }
    // First, so that whoever the gate lets through sees the status that goes with it.
    if (!this.#isStopped) this.review(performance.now());
    this.gate.serve(ticket);
  }

  #rejectFlushes(error: unknown): void {
    for (const flushed of this.#flushes) flushed.reject(error);
    this.#flushes.clear();
  }
}

const closed = () => new SaveError("unavailable", "The save has been closed.");
