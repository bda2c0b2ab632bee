import { randomUUID } from "node:crypto";
import { isSaveError, notFound, SaveError } from "../errors.ts";
import { consoleLogger, type Logger } from "../logger.ts";
import {
  type Annotation,
  documentAfter,
  headerAfter,
  newRun,
  type RecordLabel,
  type Stamp,
  type Standing,
  standingOf,
  UNDO,
} from "../store/records.ts";
import { HISTORY_LIMITS } from "../store/retention.ts";
import type { Claim, SaveStore, SaveWriter } from "../store/store.ts";
import { CommitQueue } from "./commitQueue.ts";
import { type Health, healthProbe } from "./healthProbe.ts";
import { HeldSave, type HeldSaveParts, type ReplacementLabel } from "./heldSave.ts";
import { type CheckpointChoice, restoreLabel, START } from "./history.ts";
import type { Observers } from "./pendingWrites.ts";
import { newestOf, SaveReader } from "./saveReader.ts";
import { isValidKey, requireValidKey } from "./shelf.ts";
import { fixedSource } from "./source.ts";
import { expiredBefore, WitnessedTime, withReading } from "./witnessedTime.ts";

export type EngineOptions = Partial<Observers> & {
  store: SaveStore;
  /** The clock, in milliseconds since 1970. */
  now?(): number;
};

export type NewGame = Stamp &
  Partial<RecordLabel> & {
    document: unknown;
    summary?: unknown;
    /** Written together with the first record. */
    attachment?: unknown;
  };

export type RestoreOptions = {
  by?: string;
  /** An id of the caller's. If the last restore or replacement had the same, this one does nothing. */
  request?: string;
};

/** A game that is ready to take a save's place. */
export type Replacement = { document: unknown; standing: Standing; label: ReplacementLabel };

const FIRST_PURGE_MS = 60_000;
const PURGE_INTERVAL_MS = 3_600_000;
const WITNESSED_TIME_KEY = "engine-witnessed-time";

/** The saves in one store, whatever their game: ownership, history, commits and deletion. */
export class SaveEngine<Summary = unknown> extends SaveReader<Summary> {
  readonly logger: Logger;

  readonly #observers: Observers;
  readonly #now: () => number;
  readonly #queue: CommitQueue;
  readonly #held = new Set<HeldSave>();
  readonly #probe: () => Promise<Health>;
  #purgeTimer: NodeJS.Timeout | undefined;

  constructor({ store, now = () => Date.now(), ...observers }: EngineOptions) {
    super(store);
    this.logger = observers.logger ?? consoleLogger;
    this.#observers = { ...observers, logger: this.logger };
    this.#now = now;
    this.#queue = new CommitQueue(store);
    this.#probe = healthProbe(store);
    this.#planPurge(FIRST_PURGE_MS);
  }

  /** Stores a document as it is, as a new save. */
  async createSave(id: string, game: NewGame): Promise<void> {
    requireValidKey(id);
    const { document, attachment, summary = null, kind = START, place, by } = game;
    const standing = standingOf({ ...game, summary });
    const header = {
      sequence: 1,
      savedAt: this.#now(),
      kind,
      place,
      by,
      ...standing,
      run: newRun(),
    };
    const records = [{ header, document: Buffer.from(JSON.stringify(document)) }];
    await this.store.create(id, { records, attachment: JSON.stringify(attachment) });
  }

  /** Takes ownership. Build the game from `stored`, then call `follow`, or else `abandon`. */
  acquire(id: string, holder?: string): Promise<HeldSave<Summary>> {
    return this.hold(id, holder, (parts) => new HeldSave(parts));
  }

  /** Reads a checkpoint, and says how a restore of it enters the history. Changes nothing. */
  async prepareRestore(id: string, choice: CheckpointChoice, options: RestoreOptions = {}) {
    const { headers, record } = await this.findRecord(id, choice);
    return {
      document: documentAfter(id, record, []),
      standing: standingOf(record.header),
      label: { ...restoreLabel(headers, record.header), by: options.by, request: options.request },
    } satisfies Replacement;
  }

  /** Rolls a save that is not open back to a checkpoint, without its game's code. */
  rollBack(id: string, choice: CheckpointChoice, options: RestoreOptions = {}) {
    return this.holding(id, async (save) => {
      const repeated = await this.undoOfRepeat(save, options.request);
      if (repeated !== undefined) return { undo: repeated };
      const { document, standing, label } = await this.prepareRestore(id, choice, options);
      const source = fixedSource(document, standing.summary, true);
      return { undo: await save.replace(label, () => save.follow(source, standing)) };
    });
  }

  /** The undo record of a save's last restore or replacement, if `request` is a repeat of that. */
  async undoOfRepeat(save: HeldSave, request: string | undefined): Promise<number | undefined> {
    if (request === undefined || request !== save.lastRequest) return undefined;
    await save.flush();
    const history = await this.history(save.id);
    return history.find(({ kind, undoes }) => kind === UNDO && undoes !== "repair")?.sequence;
  }

  /** Names or pins a checkpoint. `save` is the save, if this process has it open. */
  async label(
    id: string,
    sequence: number,
    annotation: Annotation,
    save?: HeldSave,
  ): Promise<void> {
    if (!save) return this.holding(id, (held) => this.label(id, sequence, annotation, held));
    const { headers, record } = await this.findRecord(id, sequence);
    const pins = headers.filter((header) => header.pinned && header !== record.header);
    if (annotation.pinned && pins.length >= HISTORY_LIMITS.pinned) {
      throw new SaveError("invalid", `A game can have ${HISTORY_LIMITS.pinned} pinned saves.`);
    }
    const { name = record.header.name, pinned = record.header.pinned } = annotation;
    await save.annotate(record, { name: name || undefined, pinned: pinned || undefined });
  }

  /** Deletes a save that is not open. `undelete` brings it back for at least 30 days. */
  async delete(id: string): Promise<void> {
    const now = this.#now();
    await this.#markDeleted(id, now);
    // On a full disk this only makes the save stay longer.
    await this.#witness(now).catch(() => {});
  }

  /** Removes a save that is not open for good, for one that holds nothing worth keeping. */
  async destroy(id: string): Promise<void> {
    await this.#markDeleted(id, this.#now());
    await this.store.purge(Infinity, id);
  }

  async undelete(id: string): Promise<void> {
    if (!isValidKey(id)) throw notFound(id);
    await this.store.undelete(id);
  }

  /** Destroys the deleted saves that have had their 30 days. Runs by itself every hour. */
  async purge(): Promise<string[]> {
    if ((await this.store.ids("deleted")).length === 0) return [];
    const before = expiredBefore(await this.#witness(this.#now()));
    return before > -Infinity ? this.store.purge(before) : [];
  }

  /** Whether saves can be written: no open game is failing, and a test write succeeds. */
  async health(): Promise<Health> {
    const failing = [...this.#held].filter(({ status }) => status === "failed").length;
    if (failing === 0) return this.#probe();
    return { ok: false, reason: `Saving is failing in ${failing} of ${this.#held.size} games.` };
  }

  oldestUnsavedProgressMs(): number {
    return [...this.#held].reduce((oldest, save) => Math.max(oldest, save.unsavedProgressMs), 0);
  }

  /** Closes the store. Close the open saves first: those still open are abandoned. */
  async close(): Promise<void> {
    clearTimeout(this.#purgeTimer);
    for (const save of this.#held) save.abandon();
    await this.store.close();
  }

  /** `acquire`, for a class of save of one's own. If `make` throws, the save stays untouched. */
  protected async hold<Save extends HeldSave>(
    id: string,
    holder: string = randomUUID(),
    make: (parts: HeldSaveParts) => Save,
  ): Promise<Save> {
    const claim = { holder, run: newRun() };
    const writer = await this.#claim(id, claim);
    try {
      const found = await writer.read();
      const { commits, damage } = found;
      const newest = newestOf(id, found);
      const header = headerAfter(newest.header, commits);
      const refusal = this.whyRefused(`Save ${id}`, header);
      if (refusal) throw refusal;
      const save = make({
        id,
        claim,
        writer,
        stored: { header, document: documentAfter(id, newest, commits) },
        damage,
        recordBytes: newest.document.length,
        unfoldedBytes: commits.reduce((bytes, { edits }) => bytes + edits.length, 0),
        queue: this.#queue,
        observers: this.#observers,
        now: this.#now,
      });
      this.#held.add(save);
      void save.released.then(() => this.#held.delete(save));
      return save;
    } catch (error) {
      await writer.release();
      throw error;
    }
  }

  /** Holds a save that is not open for the time of `work`, without building its game. */
  protected async holding<Result>(
    id: string,
    work: (save: HeldSave) => Promise<Result>,
  ): Promise<Result> {
    const save = await this.acquire(id);
    const { header, document } = save.stored;
    save.follow(fixedSource(document, header.summary, false), header);
    try {
      return await work(save);
    } finally {
      save.abandon();
      await save.released;
    }
  }

  async #claim(id: string, claim: Claim): Promise<SaveWriter> {
    if (!isValidKey(id)) throw notFound(id);
    return this.store.acquire(id, claim);
  }

  /** Reads no record, so that a damaged save can be deleted too. */
  async #markDeleted(id: string, deletedAt: number): Promise<void> {
    const writer = await this.#claim(id, { holder: randomUUID(), run: newRun() });
    await writer.delete(deletedAt).finally(() => writer.release());
  }

  async #witness(now: number): Promise<WitnessedTime> {
    const shelf = this.entries(WitnessedTime);
    const add = (stretches: WitnessedTime = []) => withReading(stretches, now);
    const witnessed = await shelf.update(WITNESSED_TIME_KEY, add).catch(async (error) => {
      if (!isSaveError(error, "damaged")) throw error;
      await shelf.write(WITNESSED_TIME_KEY, add());
    });
    return witnessed ?? [];
  }

  #planPurge(delayMs: number): void {
    this.#purgeTimer = setTimeout(() => {
      this.#planPurge(PURGE_INTERVAL_MS);
      this.purge().then(
        (ids) => ids.length > 0 && this.logger.info({ saves: ids.length }, "Purged deleted saves"),
        (error) => {
          if (isSaveError(error, "unavailable") || isSaveError(error, "read-only")) return;
          this.logger.warn({ err: error }, "Deleted saves could not be purged");
        },
      );
    }, delayMs).unref();
  }
}
