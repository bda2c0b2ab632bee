import { SaveError } from "../errors.ts";
import type { RecordHeader, RecordLabel } from "../store/store.ts";
import { absorb, type Unsaved } from "./unsaved.ts";

/** A game as it stood between two steps. */
export type Snapshot = { json: string; summary: unknown };

export type CheckpointLabel = RecordLabel & {
  /** Shares one history entry with the checkpoints of its kind in the last few seconds. */
  merge?: boolean;
};

/** A captured record, and everyone who waits for it. */
export class Commit {
  readonly label: CheckpointLabel;
  readonly snapshot: Snapshot;
  /** The changes that it is the first to hold. */
  readonly covers: Unsaved;
  readonly done: Promise<RecordHeader>;
  resolve: (header: RecordHeader | Promise<RecordHeader>) => void = () => {};
  reject: (error: unknown) => void = () => {};

  constructor(label: CheckpointLabel, snapshot: Snapshot, covers: Unsaved) {
    this.label = label;
    this.snapshot = snapshot;
    this.covers = covers;
    this.done = new Promise((resolve, reject) => {
      this.resolve = resolve;
      this.reject = reject;
    });
    // The status and the log tell of a failure, so a caller need not wait for the result.
    this.done.catch(() => {});
  }
}

const MAX_WAITING = 64;

/** The commits of one save in capture order. The first may be on its way to the disk. */
export class Backlog {
  readonly #commits: Commit[] = [];

  get first(): Commit | undefined {
    return this.#commits[0];
  }

  /** A commit that has not started gives way to a newer one like it, whose result it shares. */
  add(commit: Commit): void {
    const { kind, by, merge } = commit.label;
    const index = this.#commits.findIndex(
      ({ label }, at) =>
        at > 0 && label.kind === kind && (label.by === by || (merge && label.merge)),
    );
    const [overtaken] = index < 0 ? [] : this.#commits.splice(index, 1);
    if (overtaken) {
      absorb(commit.covers, overtaken.covers);
      overtaken.resolve(commit.done);
    }
    if (this.#commits.length >= MAX_WAITING) {
      throw new SaveError("unavailable", `${MAX_WAITING} checkpoints are waiting for the disk.`);
    }
    this.#commits.push(commit);
  }

  shift(): Commit | undefined {
    return this.#commits.shift();
  }

  /** The oldest changes that are in the backlog or in `uncaptured`. */
  oldest(uncaptured: Unsaved): Unsaved {
    if (this.#commits.length === 0) return uncaptured;
    const oldest = { ...uncaptured };
    for (const { covers } of this.#commits) absorb(oldest, covers);
    return oldest;
  }
}
