import { deferred } from "../concurrency.ts";
import { isSaveError, SaveError } from "../errors.ts";
import {
  type Annotation,
  AUTOSAVE,
  type RecordHeader,
  type RecordLabel,
  type SaveRecord,
  type Stamp,
  UNDO,
} from "../store/records.ts";
import type { Claim, SaveWriter } from "../store/store.ts";
import { CommitMaker } from "./commitMaker.ts";
import type { CommitQueue } from "./commitQueue.ts";
import type { Gate } from "./gate.ts";
import { type Observers, PendingWrites } from "./pendingWrites.ts";
import type { CheckpointRules } from "./recordWriter.ts";
import type { SaveSource } from "./source.ts";
import type { SaveStatus, Urgency } from "./urgency.ts";

export type SaveListener = {
  onStatus?(status: SaveStatus): void;
  /** A restore or a replacement has put another game in this one's place, as `undo` tells. */
  onReplace?(undo: RecordLabel): void;
  /** Nothing more will be saved: ownership is lost, or a capture or a listener threw. */
  onBroken?(error: unknown): void;
  /** Another process is waiting for this save to be closed. */
  onWanted?(): void;
};

/** A save's header and its document, with the commits applied. */
export type StoredGame = { header: RecordHeader; document: unknown };

export type HeldSaveParts = {
  id: string;
  claim: Claim;
  writer: SaveWriter;
  stored: StoredGame;
  damage: readonly string[];
  recordBytes: number;
  unfoldedBytes: number;
  queue: CommitQueue;
  observers: Observers;
  now(): number;
};

export type CheckpointLabel = Omit<RecordLabel, "kind"> & Pick<CheckpointRules, "merge">;

/** How a replacement enters the history. `undoes` goes to its undo record. */
export type ReplacementLabel = RecordLabel & { request?: string };

/** A save that this process owns, and the writing of it. It knows nothing of what the game is. */
export class HeldSave<Summary = unknown> {
  readonly id: string;
  /** What was wrong with the stored save. If anything was, an older state may have loaded. */
  readonly damage: readonly string[];
  readonly gate: Gate;
  /** Resolves when the save has been given up and can be opened again. */
  readonly released: Promise<void>;
  listener: SaveListener = {};

  readonly #maker: CommitMaker;
  readonly #writes: PendingWrites;
  readonly #observers: Observers;
  #stored: StoredGame | undefined;
  #closing: Promise<boolean> | undefined;
  #isAbandoned = false;
  #isComplete = false;

  constructor({ id, claim, stored, damage, now, ...parts }: HeldSaveParts) {
    this.id = id;
    this.damage = damage;
    this.#stored = stored;
    this.#observers = parts.observers;
    this.#maker = new CommitMaker(stored.header, claim.run, now);
    const writes = new PendingWrites({
      ...parts,
      saveId: id,
      maker: this.#maker,
      onStatus: (status) => this.#tell(() => this.listener.onStatus?.(status)),
      onBroken: (error) => this.#break(error),
    });
    this.#writes = writes;
    this.gate = writes.gate;
    this.released = writes.drained.then(() => parts.writer.release());
    claim.onDoubt = (isInDoubt) => writes.doubt(isInDoubt);
    claim.onWanted = () => this.listener.onWanted?.();
    claim.onRecordNeeded = () => this.#stored ?? writes.fold();
    claim.onLost = () =>
      this.#break(new SaveError("ownership-lost", `Save ${id} has passed to another process.`));
  }

  /** The save as it was opened. `follow` frees it. */
  get stored(): StoredGame {
    if (!this.#stored) throw new Error("The stored game is only kept until `follow`.");
    return this.#stored;
  }

  get status(): SaveStatus {
    return this.#writes.status;
  }

  /** How long the oldest progress that is not on the disk has waited. */
  get unsavedProgressMs(): number {
    return Math.max(0, performance.now() - this.#writes.unsavedSince.progress);
  }

  /** Whether `close` has stored the game's last state. Folding it may take a little longer. */
  get isComplete(): boolean {
    return this.#isComplete;
  }

  /** The id given with the last restore or replacement. */
  get lastRequest(): string | undefined {
    return this.#maker.request;
  }

  /** From now on the save holds this source's document. Its first edits start from the stored one. */
  follow(source: SaveSource, stamp: Stamp): void {
    const isFirst = this.#stored !== undefined;
    this.#stored = undefined;
    this.#maker.follow(source, stamp);
    // A record sets the damage aside.
    if (isFirst && this.damage.length > 0) this.#writes.fold();
  }

  /** Progress is on the disk within 500 ms, and a minor change within 1 s. Cheap enough for every step. */
  changed(urgency: Urgency): void {
    this.#writes.changed(urgency);
  }

  /** What has changed goes in the next batch, and the gate is closed until that is synced. */
  commit(): void {
    this.#writes.commit();
  }

  /** Resolves once the game as it is now is synced. Calls that come together share one capture. */
  flush(): Promise<RecordHeader<Summary>> {
    return this.#optional(() =>
      this.#writes.flush().then(() => this.#maker.header({ kind: AUTOSAVE })),
    );
  }

  /**
   * Captures the game now, so call it between steps, and adds it to the history. Resolves once synced.
   * It need not be awaited: a failure also shows in `status`, and the write is retried.
   */
  checkpoint(kind: string, { merge, ...label }: CheckpointLabel = {}) {
    if (kind === AUTOSAVE) return this.flush();
    return this.#optional(() => this.#writes.checkpoint({ kind, ...label }, { merge }));
  }

  /** Captures the game now as an undo record. No later change is stored before that record is. */
  keepUndo(label: Omit<RecordLabel, "kind">): Promise<RecordHeader<Summary>> {
    return this.#optional(() =>
      this.#writes.checkpoint({ ...label, kind: UNDO }, { blocks: true }),
    );
  }

  /**
   * Lets `swap` put another game in this one's place, but only once an undo record is on the disk.
   * Resolves with that record's sequence when the new game is stored too.
   */
  async replace(
    { undoes, request, ...label }: ReplacementLabel,
    swap: () => void,
  ): Promise<number> {
    const undoLabel = { kind: UNDO, by: label.by, undoes: undoes ?? label.kind };
    const first = await this.checkpoint(UNDO, undoLabel);
    if (this.#closing || this.#isAbandoned) {
      throw new SaveError("unavailable", `Save ${this.id} closed before it could be replaced.`);
    }
    // Play went on during that write. A second record, of this very instant, takes its place.
    this.#writes.capture(true);
    const again = () => this.#maker.record({ ...undoLabel, replaces: first.sequence });
    const isStale = this.#maker.number !== first.commit;
    const undo = isStale ? this.#writes.write(again, { blocks: true }) : first;

    this.#tell(swap);
    if (request !== undefined) this.#maker.noteRequest(request);
    this.commit();
    this.#writes.capture(true);
    const written = this.checkpoint(label.kind, label);
    this.#tell(() => this.listener.onReplace?.(undoLabel));
    try {
      await written;
      return (await undo).sequence;
    } catch (cause) {
      if (!isSaveError(cause, "write-failed")) throw cause;
      const message = `Save ${this.id} was replaced in play, but that is not on the disk yet.`;
      throw new SaveError("write-failed", message, { cause });
    }
  }

  /** Writes a stored checkpoint again with a new name or pin. */
  async annotate({ header, document }: SaveRecord, annotation: Annotation): Promise<void> {
    await this.#writes.write(() => ({ header: { ...header, ...annotation }, document }), {
      amends: true,
    });
  }

  /**
   * Writes the game a last time, however many attempts that takes, and gives the save up.
   * Resolves with whether it was written: false only after `abandon` or a loss of ownership.
   */
  close(): Promise<boolean> {
    this.#closing ??= this.#writeLast().then(async () => {
      this.#writes.stop();
      await this.released;
      return this.#isComplete;
    });
    return this.#closing;
  }

  /** Gives the save up without capturing again. What was captured earlier is still written. */
  abandon(): void {
    this.#isAbandoned = true;
    this.#writes.stop();
  }

  async #writeLast(): Promise<void> {
    if (this.#stored) return this.abandon();
    while (!this.#isAbandoned && !this.#isComplete) {
      this.#isComplete = await this.#writes.flush().then(
        () => true,
        () => false,
      );
    }
  }

  /** The status and the log tell of a failure, so a caller need not wait for the result. */
  #optional(write: () => Promise<RecordHeader>): Promise<RecordHeader<Summary>> {
    const result = deferred<RecordHeader>();
    try {
      result.resolve(write());
    } catch (error) {
      result.reject(error);
    }
    return result.promise as Promise<RecordHeader<Summary>>;
  }

  #tell(notify: () => void): void {
    try {
      notify();
    } catch (error) {
      this.#break(error);
    }
  }

  #break(error: unknown): void {
    const isNews = !this.#isAbandoned;
    if (isSaveError(error, "ownership-lost")) this.#writes.cancel(error);
    this.abandon();
    if (!isNews) return;
    this.#observers.logger.error({ saveId: this.id, err: error }, "A game can no longer be saved");
    this.listener.onBroken?.(error);
  }
}
