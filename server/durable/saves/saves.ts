import { randomBytes, randomUUID } from "node:crypto";
import { isSaveError, notFound } from "../errors.ts";
import { consoleLogger, type Logger } from "../logger.ts";
import { emptyDocument, type SaveDefinition, type SaveDocument } from "../sections/index.ts";
import { GRACE_MS } from "../store/retention.ts";
import { type Claim, type SaveStore, type SaveWriter, UNDO } from "../store/store.ts";
import { CommitScheduler } from "./commitScheduler.ts";
import { type Health, healthProbe } from "./healthProbe.ts";
import { OpenSave } from "./openSave.ts";
import { type Observers, Recorder } from "./recorder.ts";
import {
  type CheckpointChoice,
  documentOf,
  type Replaced,
  type Replacement,
  type ReplaceOptions,
  type ReplaceRequest,
  requireKnownFormat,
  restoreLabel,
  snapshotOf,
  upgrade,
} from "./replacement.ts";
import { allDamaged, SaveReader } from "./saveReader.ts";
import { isValidKey, requireValidKey } from "./shelves.ts";

export type SavesOptions<World, Character, Summary> = Partial<Observers> & {
  store: SaveStore;
  definition: SaveDefinition<World, Character, Summary>;
};

export type CreateOptions = ReplaceOptions & {
  /** Random by default. */
  id?: string;
  /** What the game starts from. Sections that it lacks start fresh. */
  document?: SaveDocument;
  /** Written together with the first record. */
  attachment?: unknown;
};

const FIRST_PURGE_MS = 60_000;
const PURGE_INTERVAL_MS = 6 * 3_600_000;

/** The saves of one game, in one store. */
export class Saves<World, Character, Summary = unknown> extends SaveReader<
  World,
  Character,
  Summary
> {
  readonly logger: Logger;

  readonly #observers: Observers;
  readonly #scheduler = new CommitScheduler();
  readonly #open = new Set<OpenSave<World, Character, Summary>>();
  readonly #probe: () => Promise<Health>;
  #purgeTimer: NodeJS.Timeout | undefined;

  constructor({ store, definition, ...observers }: SavesOptions<World, Character, Summary>) {
    super(store, definition);
    this.logger = observers.logger ?? consoleLogger;
    this.#observers = { ...observers, logger: this.logger };
    this.#probe = healthProbe(store);
    if (!store.readOnly) this.#planPurge(FIRST_PURGE_MS);
  }

  /** A new game, or an imported one. `notes` tell what had to be repaired to build its world. */
  async create(options: CreateOptions = {}): Promise<{ id: string; notes: string[] }> {
    const { id = randomBytes(8).toString("hex"), document = emptyDocument(), attachment } = options;
    requireValidKey(id);
    const { live, label } = await this.prepare(id, {
      ...options,
      kind: options.kind ?? "start",
      document,
    });
    const { json, summary } = snapshotOf(live);
    const { format } = this.definition;
    const header = { sequence: 1, format, savedAt: Date.now(), ...label, summary };
    await this.store.create(id, { records: [{ header, json }], attachment });
    return { id, notes: live.notes };
  }

  /** Creates the save unless the id is taken, be it by a damaged or a deleted save. */
  async ensure(id: string, options: Omit<CreateOptions, "id"> = {}): Promise<void> {
    await this.create({ ...options, id }).catch((error) => {
      if (!isSaveError(error, "exists")) throw error;
    });
  }

  /** Takes ownership and restores the newest good record. `SaveRooms` does this for a room. */
  async open(
    id: string,
    holder: string = randomUUID(),
  ): Promise<OpenSave<World, Character, Summary>> {
    let save: OpenSave<World, Character, Summary> | undefined;
    const writer = await this.#acquire(id, {
      holder,
      onLost: () => save?.lose(),
      onDoubt: (isInDoubt) => save?.doubt(isInDoubt),
      onWanted: () => save?.listener.onWanted?.(),
    });
    try {
      if (!writer.newest) throw allDamaged(id, writer.damage);
      const opened = new OpenSave({
        id,
        format: this.definition.format,
        live: this.definition.restore(documentOf(this.definition, id, writer.newest)),
        writer,
        scheduler: this.#scheduler,
        observers: this.#observers,
      });
      save = opened;
      this.#open.add(opened);
      void opened.released.then(() => this.#open.delete(opened));
      return opened;
    } catch (error) {
      await writer.release();
      throw error;
    }
  }

  /** Rolls a save that is not open back to a checkpoint, keeping an undo record. */
  restore(id: string, checkpoint: CheckpointChoice, { by }: { by?: string } = {}) {
    return this.apply(id, { checkpoint, by });
  }

  /** Gives a save that is not open another document, keeping an undo record. */
  replace(id: string, document: SaveDocument, options: ReplaceOptions = {}) {
    return this.apply(id, { ...options, document });
  }

  /** `restore` or `replace`, from a request. It builds no world from the record that it replaces. */
  apply(id: string, request: ReplaceRequest): Promise<Replaced> {
    return this.#holding(id, async (writer) => {
      if (!writer.newest) throw allDamaged(id, writer.damage);
      const { header, json } = writer.newest;
      requireKnownFormat(this.definition, `Save ${id}`, header.format);
      const { live, label } = await this.prepare(id, request);
      const snapshot = snapshotOf(live);
      const recorder = new Recorder(id, writer, this.#observers);
      const current = { json, summary: header.summary };
      const undo = await recorder.record({ kind: UNDO, by: label.by }, current, header.format);
      await recorder.record(label, snapshot, this.definition.format);
      return { undo: undo.sequence, notes: live.notes };
    });
  }

  /** Builds the game that a request asks for, and changes nothing. See `OpenSave.adopt`. */
  async prepare(
    id: string,
    request: ReplaceRequest,
  ): Promise<Replacement<World, Character, Summary>> {
    const { definition } = this;
    if ("document" in request) {
      const { document, format, kind = "restart", place, by } = request;
      const live = definition.restore(upgrade(definition, "The document", document, format));
      return { live, label: { kind, place, by } };
    }
    const { stored, record: target } = await this.find(id, request.checkpoint);
    const live = definition.restore(documentOf(definition, id, target));
    return { live, label: restoreLabel(stored.records, target, request.by) };
  }

  /** Deletes a save that is not open. `undelete` brings it back for 30 days. */
  delete(id: string): Promise<void> {
    return this.#holding(id, (writer) => writer.delete(Date.now()));
  }

  async undelete(id: string): Promise<void> {
    if (!isValidKey(id)) throw notFound(id);
    await this.store.undelete(id);
  }

  /** Destroys the saves deleted over 30 days ago. Runs by itself a few times a day. */
  purge(): Promise<string[]> {
    return this.store.purge(Date.now() - GRACE_MS);
  }

  /** Whether saves can be written: no open game is failing, and a test write succeeds. */
  async health(): Promise<Health> {
    const failing = [...this.#open].filter(({ status }) => status === "failed").length;
    if (failing === 0) return this.#probe();
    return { ok: false, reason: `Saving is failing in ${failing} of ${this.#open.size} games.` };
  }

  oldestUnsavedProgressMs(): number {
    return [...this.#open].reduce((oldest, save) => Math.max(oldest, save.unsavedProgressMs), 0);
  }

  /** Closes the store. Close the open saves first: those still open are abandoned. */
  async close(): Promise<void> {
    clearTimeout(this.#purgeTimer);
    for (const save of this.#open) save.abandon();
    await this.store.close();
  }

  async #acquire(id: string, claim: Claim): Promise<SaveWriter> {
    if (!isValidKey(id)) throw notFound(id);
    return this.store.acquire(id, claim);
  }

  async #holding<Result>(id: string, work: (writer: SaveWriter) => Promise<Result>) {
    const writer = await this.#acquire(id, { holder: randomUUID(), onLost() {} });
    return work(writer).finally(() => writer.release());
  }

  #planPurge(delayMs: number): void {
    this.#purgeTimer = setTimeout(() => {
      this.#planPurge(PURGE_INTERVAL_MS);
      this.purge().then(
        (ids) => ids.length > 0 && this.logger.info({ saves: ids.length }, "Purged deleted saves"),
        (error) => {
          if (isSaveError(error, "unavailable")) return;
          this.logger.warn({ err: error }, "Deleted saves could not be purged");
        },
      );
    }, delayMs).unref();
  }
}
