import { randomInt } from "node:crypto";
import { isSaveError, SaveError } from "../errors.ts";
import type { LiveSave } from "../sections/index.ts";
import { AUTOSAVE, type RecordHeader, type SaveWriter, UNDO } from "../store/store.ts";
import { Autosaver } from "./autosaver.ts";
import type { CheckpointLabel } from "./backlog.ts";
import type { CommitScheduler } from "./commitScheduler.ts";
import { type Observers, Recorder } from "./recorder.ts";
import { type Replaced, type Replacement, snapshotOf } from "./replacement.ts";
import type { Change, SaveStatus } from "./unsaved.ts";

export type SaveListener = {
  onStatus?(status: SaveStatus): void;
  /** `live` is a new game now. */
  onReplace?(): void;
  /** Nothing more will be saved: ownership is lost, or a section or a listener threw. */
  onBroken?(error: unknown): void;
  /** Another process is waiting for this save to be closed. */
  onWanted?(): void;
};

export type OpenSaveParts<World, Character, Summary> = {
  id: string;
  format: number;
  live: LiveSave<World, Character, Summary>;
  writer: SaveWriter;
  scheduler: CommitScheduler;
  observers: Observers;
};

/** Games opened together would otherwise autosave together for ever. */
const MAX_STAGGER_MS = 50;

/** A save that this process owns: its game in memory, and the writing of it. */
export class OpenSave<World, Character, Summary = unknown> {
  readonly id: string;
  /** What was wrong with the stored records. If anything was, an older record may have loaded. */
  readonly damage: readonly string[];
  /** Resolves when the save has been given up and can be opened again. */
  readonly released: Promise<void>;
  listener: SaveListener = {};

  readonly #autosaver: Autosaver;
  readonly #observers: Observers;
  #live: LiveSave<World, Character, Summary>;
  #closing: Promise<boolean> | undefined;
  #isAbandoned = false;

  constructor(parts: OpenSaveParts<World, Character, Summary>) {
    const { id, format, writer, scheduler, observers } = parts;
    this.id = id;
    this.damage = writer.damage;
    this.#live = parts.live;
    this.#observers = observers;

    let onDrained = () => {};
    this.released = new Promise<void>((resolve) => {
      onDrained = resolve;
    }).then(() => writer.release());
    const recorder = new Recorder(id, writer, observers);
    const staggerMs = randomInt(MAX_STAGGER_MS);
    this.#autosaver = new Autosaver({
      saveId: id,
      scheduler,
      logger: observers.logger,
      capture: () => snapshotOf(this.#live),
      record: (label, snapshot) => recorder.record(label, snapshot, format),
      leadMs: () => recorder.durationMs + staggerMs,
      onStatus: (status) => this.#tell(() => this.listener.onStatus?.(status)),
      onBroken: (error) => this.#break(error),
      onDrained,
    });
    if (this.damage.length > 0) this.changed("progress");
  }

  /** The game. A restore puts a new one here. */
  get live(): LiveSave<World, Character, Summary> {
    return this.#live;
  }

  get status(): SaveStatus {
    return this.#autosaver.status;
  }

  /** How long the oldest progress that is not on the disk has waited. */
  get unsavedProgressMs(): number {
    return Math.max(0, performance.now() - this.#autosaver.unsavedProgressSince);
  }

  /** Progress is on the disk within 500 ms, and a minor change within 5 s. Cheap enough for every step. */
  changed(change: Change): void {
    this.#autosaver.changed(change);
  }

  /**
   * Captures the game now, so call it between steps, and adds it to the history.
   * Resolves once synced. It need not be awaited: a failure also shows in `status`.
   */
  checkpoint(kind: string, label: Omit<CheckpointLabel, "kind"> = {}) {
    return this.#autosaver.commit({ ...label, kind }) as Promise<RecordHeader<Summary>>;
  }

  /** Autosaves now. Resolves once synced. */
  flush(): Promise<RecordHeader<Summary>> {
    return this.checkpoint(AUTOSAVE);
  }

  /** Swaps the game for another, but only once an undo record of this one is on the disk. */
  async adopt({ live, label }: Replacement<World, Character, Summary>): Promise<Replaced> {
    const undo = await this.checkpoint(UNDO, { by: label.by });
    if (this.#closing || this.#isAbandoned) {
      throw new SaveError("unavailable", `Save ${this.id} closed before it could be replaced.`);
    }
    const notes = [...live.notes];
    this.#live = live;
    const written = this.#autosaver.commit(label);
    this.#tell(() => this.listener.onReplace?.());
    await written.catch((cause) => {
      if (!isSaveError(cause, "write-failed")) throw cause;
      const message = `Save ${this.id} was replaced in play, but that is not on the disk yet.`;
      throw new SaveError("write-failed", message, { cause });
    });
    return { undo: undo.sequence, notes };
  }

  /**
   * Writes the game a last time, however many attempts that takes, and gives the save up.
   * Resolves with whether it was written: false only after `abandon` or a loss of ownership.
   */
  close(): Promise<boolean> {
    this.#closing ??= this.#writeLast().then(async (isWritten) => {
      this.#autosaver.stop();
      await this.released;
      return isWritten;
    });
    return this.#closing;
  }

  /** Gives the save up without capturing again. Checkpoints captured earlier are still written. */
  abandon(): void {
    this.#isAbandoned = true;
    this.#autosaver.stop();
  }

  /** For the store's word on whether it can still vouch for our ownership. */
  doubt(isInDoubt: boolean): void {
    this.#autosaver.doubt(isInDoubt);
  }

  /** For the store's word that the save has passed to another owner. */
  lose(): void {
    const error = new SaveError("ownership-lost", `Save ${this.id} has passed to another process.`);
    this.#autosaver.cancel(error);
    this.#break(error);
  }

  async #writeLast(): Promise<boolean> {
    while (!this.#isAbandoned) {
      try {
        await this.flush();
        return true;
      } catch (error) {
        // A full backlog refuses at once, and empties only while the event loop runs.
        if (isSaveError(error, "unavailable")) await new Promise((go) => setTimeout(go, 50));
      }
    }
    return false;
  }

  #tell(notify: () => void): void {
    try {
      notify();
    } catch (error) {
      this.#break(error);
    }
  }

  #break(error: unknown): void {
    if (this.#isAbandoned) return;
    this.abandon();
    this.#observers.logger.error({ saveId: this.id, err: error }, "A game can no longer be saved");
    this.listener.onBroken?.(error);
  }
}
