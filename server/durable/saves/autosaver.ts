import { isSaveError, SaveError } from "../errors.ts";
import type { Logger } from "../logger.ts";
import { AUTOSAVE, type RecordHeader } from "../store/store.ts";
import { Backlog, type CheckpointLabel, Commit, type Snapshot } from "./backlog.ts";
import type { CommitScheduler, Committer } from "./commitScheduler.ts";
import {
  absorb,
  autosaveDueAt,
  type Change,
  nothingUnsaved,
  type SaveStatus,
  statusOf,
} from "./unsaved.ts";

export type AutosaverParts = {
  saveId: string;
  scheduler: CommitScheduler;
  logger: Logger;
  capture(): Snapshot;
  record(label: CheckpointLabel, snapshot: Snapshot): Promise<RecordHeader>;
  /** How long before its due time an autosave has to start. */
  leadMs(): number;
  onStatus(status: SaveStatus): void;
  /** Nothing more can be saved: ownership is lost, or the game cannot be captured. */
  onBroken(error: unknown): void;
  /** After `stop`: nothing is being written, and nothing will be. */
  onDrained(): void;
};

/** Whoever waits for a commit is told of its failure after this many attempts, in under a second. */
const ATTEMPTS = 5;
const FIRST_RETRY_MS = 25;
const LAST_RETRY_MS = 1000;

/** Decides what one open save writes and when: one write at a time, in capture order. */
export class Autosaver implements Committer {
  status: SaveStatus = "saved";

  readonly #parts: AutosaverParts;
  readonly #backlog = new Backlog();
  #uncaptured = nothingUnsaved();
  #isWriting = false;
  #isStopped = false;
  #isInDoubt = false;
  #failures = 0;
  #retryAt = 0;

  constructor(parts: AutosaverParts) {
    this.#parts = parts;
  }

  get unsavedProgressSince(): number {
    return this.#backlog.oldest(this.#uncaptured).progress;
  }

  changed(change: Change): void {
    if (this.#uncaptured[change] !== Infinity || this.#isStopped) return;
    const now = performance.now();
    this.#uncaptured[change] = now;
    this.#parts.scheduler.watch(this);
    this.#updateStatus(now);
  }

  /** Captures now. The promise may be ignored. */
  commit(label: CheckpointLabel): Promise<RecordHeader> {
    try {
      if (this.#isStopped) throw new SaveError("unavailable", "The save has been closed.");
      const now = performance.now();
      const commit = this.#capture(label);
      commit.covers.progress = Math.min(commit.covers.progress, now);
      this.#parts.scheduler.watch(this);
      this.#updateStatus(now);
      return commit.done;
    } catch (error) {
      const refusal = Promise.reject(error);
      refusal.catch(() => {});
      return refusal;
    }
  }

  /** Captures nothing more. What is captured already is whole, and is still written. */
  stop(): void {
    this.#isStopped = true;
    this.#uncaptured = nothingUnsaved();
    if (!this.#backlog.first) this.#parts.onDrained();
  }

  /** Stops, and drops what is waiting too. */
  cancel(error: unknown): void {
    const writing = this.#isWriting ? this.#backlog.shift() : undefined;
    while (this.#backlog.first) this.#backlog.shift()?.reject(error);
    if (writing) this.#backlog.add(writing);
    this.stop();
  }

  /** A save that may be passing to another process is not called saved. */
  doubt(isInDoubt: boolean): void {
    this.#isInDoubt = isInDoubt;
    this.#updateStatus(performance.now());
  }

  dueAt(): number {
    if (this.#isWriting) return Infinity;
    if (this.#backlog.first) return this.#retryAt;
    return Math.max(this.#retryAt, autosaveDueAt(this.#uncaptured, this.#parts.leadMs()));
  }

  review(now: number): boolean {
    this.#updateStatus(now);
    return this.#isWriting || this.dueAt() !== Infinity;
  }

  async takeTurn(): Promise<void> {
    let commit: Commit;
    try {
      commit = this.#backlog.first ?? this.#capture({ kind: AUTOSAVE });
    } catch {
      return; // Reported through onBroken.
    }
    this.#isWriting = true;
    try {
      commit.resolve(await this.#parts.record(commit.label, commit.snapshot));
      this.#backlog.shift();
      if (this.#failures > 0) this.#parts.logger.info(this.#fields(), "Saving works again");
      this.#failures = 0;
      this.#isWriting = false;
    } catch (error) {
      this.#isWriting = false;
      this.#failed(commit, error);
    }
    this.#updateStatus(performance.now());
    if (this.#isStopped && !this.#backlog.first) this.#parts.onDrained();
  }

  #capture(label: CheckpointLabel): Commit {
    let snapshot: Snapshot;
    try {
      snapshot = this.#parts.capture();
    } catch (error) {
      this.stop();
      this.#parts.onBroken(error);
      throw error;
    }
    const commit = new Commit(label, snapshot, this.#uncaptured);
    this.#backlog.add(commit);
    this.#uncaptured = nothingUnsaved();
    return commit;
  }

  #failed(commit: Commit, error: unknown): void {
    if (this.#failures++ === 0) {
      this.#parts.logger.error({ ...this.#fields(), err: error }, "A save could not be written");
    }
    if (isSaveError(error, "ownership-lost")) {
      this.cancel(error);
      this.#parts.onBroken(error);
      return;
    }
    const waitMs = Math.min(FIRST_RETRY_MS * 2 ** (this.#failures - 1), LAST_RETRY_MS);
    this.#retryAt = performance.now() + waitMs;
    if (this.#failures < ATTEMPTS) return;

    // The autosave takes over and keeps trying: it overwrites in place, which a full disk allows.
    this.#backlog.shift();
    commit.reject(error);
    if (!this.#isStopped) absorb(this.#uncaptured, commit.covers);
  }

  #fields() {
    return { saveId: this.#parts.saveId, failures: this.#failures };
  }

  #updateStatus(now: number): void {
    if (this.#isStopped) return;
    const oldest = this.#backlog.oldest(this.#uncaptured);
    const status = this.#failures > 0 || this.#isInDoubt ? "failed" : statusOf(oldest, now);
    if (status === this.status) return;
    this.status = status;
    this.#parts.onStatus(status);
  }
}
