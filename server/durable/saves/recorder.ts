import { hash } from "node:crypto";
import { isSaveError, messageOf, SaveError } from "../errors.ts";
import type { Logger } from "../logger.ts";
import { AUTOSAVE, type RecordHeader, type SaveWriter } from "../store/store.ts";
import type { CheckpointLabel, Snapshot } from "./backlog.ts";

export type CommitEvent = { saveId: string; kind: string; durationMs: number; bytes: number };
export type FailureEvent = { saveId: string; error: unknown };

export type Observers = {
  logger: Logger;
  /** A record was synced. `bytes` is the length of its document. */
  onCommit?(event: CommitEvent): void;
  /** An attempt to write failed. */
  onFailure?(event: FailureEvent): void;
};

const MERGE_WINDOW_MS = 5000;

/** Kept in place of the text, which would live just long enough to need a full collection. */
const digestOf = (json: string): string => hash("sha256", json, "base64");

/** Turns snapshots of one save into numbered records, and reports how each write went. */
export class Recorder {
  /** How long the last write took. */
  durationMs = 0;

  readonly #saveId: string;
  readonly #writer: SaveWriter;
  readonly #observers: Observers;
  #sequence: number;
  /** Nothing while a write is in doubt, or while damage waits for a write to set it aside. */
  #onDisk: { header: RecordHeader; digest: string } | undefined;
  #openEntry: { kind: string; sequence: number; since: number } | undefined;

  constructor(saveId: string, writer: SaveWriter, observers: Observers) {
    this.#saveId = saveId;
    this.#writer = writer;
    this.#observers = observers;
    const { newest, damage } = writer;
    this.#sequence = newest?.header.sequence ?? 0;
    if (newest && damage.length === 0) {
      this.#onDisk = { header: newest.header, digest: digestOf(newest.json) };
    }
  }

  /** An autosave that says nothing new is not written: the record that says it is returned. */
  async record(label: CheckpointLabel, { json, summary }: Snapshot, format: number) {
    const { kind, place, by, merge } = label;
    const onDisk = this.#onDisk;
    const digest = digestOf(json);
    if (kind === AUTOSAVE && onDisk?.header.format === format && onDisk.digest === digest) {
      // The process that wrote it may have died before its sync.
      if (this.#writer.newest) await this.#attempt(this.#writer.syncNewest?.());
      return onDisk.header;
    }

    const startedAt = performance.now();
    const entry = this.#openEntry;
    const joins = merge && entry?.kind === kind && startedAt - entry.since < MERGE_WINDOW_MS;
    // A failed attempt may have landed, so its number is never used again.
    const sequence = ++this.#sequence;
    const header: RecordHeader = { sequence, format, savedAt: Date.now(), kind, summary };
    if (place !== undefined) header.place = place;
    if (by !== undefined) header.by = by;
    if (joins) header.replaces = entry.sequence;

    const saveId = this.#saveId;
    this.#onDisk = undefined;
    await this.#attempt(this.#writer.write({ header, json }));
    this.#onDisk = { header, digest };
    this.#writer.newest = undefined;
    if (kind !== AUTOSAVE) {
      const since = joins ? entry.since : startedAt;
      this.#openEntry = merge ? { kind, sequence, since } : undefined;
    }
    this.durationMs = performance.now() - startedAt;
    this.#observers.onCommit?.({ saveId, kind, durationMs: this.durationMs, bytes: json.length });
    return header;
  }

  async #attempt(write: Promise<void> | undefined): Promise<void> {
    const saveId = this.#saveId;
    try {
      await write;
    } catch (error) {
      this.#observers.onFailure?.({ saveId, error });
      if (isSaveError(error, "ownership-lost")) throw error;
      const message = `Save ${saveId} could not be written: ${messageOf(error)}`;
      throw new SaveError("write-failed", message, { cause: error });
    }
  }
}
