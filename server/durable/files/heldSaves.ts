import { mapInBulk } from "../concurrency.ts";
import { isSaveError, SaveError } from "../errors.ts";
import { newRun } from "../store/records.ts";
import type { Append, Claim, SaveWriter } from "../store/store.ts";
import { FileWriter, type WriterParts } from "./fileWriter.ts";
import { type Addition, Journal } from "./journal/journal.ts";
import type { FolderContext } from "./layout.ts";

export type HeldSavesParts = Omit<WriterParts, "journal" | "onRelease"> & {
  segmentBytes: number;
  /** Its disk makes the journal wait for no other write. */
  journalContext: FolderContext;
  /** No save is held any more. */
  onIdle(): Promise<void>;
};

/** After a crash most games are opened again at once, and their rooms fold them. */
const LEFTOVER_DELAY_MS = 10_000;

/** The saves that are open in this process, and the journal that they share. */
export class HeldSaves {
  readonly journal: Journal;
  readonly writers = new Map<string, FileWriter>();

  readonly #parts: WriterParts;
  #leftoverTimer: NodeJS.Timeout | undefined;
  #isAppending = false;

  constructor({ segmentBytes, journalContext, onIdle, ...parts }: HeldSavesParts) {
    const onRecordsNeeded = (ids: string[]) => {
      for (const id of ids) this.writers.get(id)?.claim.onRecordNeeded?.();
      if (ids.some((id) => !this.writers.has(id))) this.#planFolding(0);
    };
    const onRelease = async ({ id }: FileWriter) => {
      this.writers.delete(id);
      if (parts.reader.journal.uses(id)) this.#planFolding(LEFTOVER_DELAY_MS);
      if (this.writers.size === 0) await onIdle();
    };
    const options = { segmentBytes, onRecordsNeeded };
    this.journal = new Journal(journalContext, parts.reader.journal, options);
    this.#parts = { ...parts, journal: this.journal, onRelease };
  }

  async recover(): Promise<void> {
    await this.journal.recover();
    this.#planFolding(LEFTOVER_DELAY_MS);
  }

  /** Call it while nothing else changes the save. */
  async acquire(id: string, claim: Claim): Promise<FileWriter> {
    if (this.writers.has(id)) throw new SaveError("held", `Save ${id} is open in a room.`);
    const writer = new FileWriter(this.#parts, id, claim);
    await writer.open();
    this.writers.set(id, writer);
    return writer;
  }

  async append(appends: readonly Append[]): Promise<Map<SaveWriter, Error>> {
    const batch = appends as readonly (Append & { writer: FileWriter })[];
    const { lock, reader } = this.#parts;
    const refusals = new Map<SaveWriter, Error>();
    const additions: Addition[] = [];
    for (const { writer, commits } of batch) {
      const refusal = writer.whyNoCommits();
      if (refusal) refusals.set(writer, refusal);
      else if (commits.length > 0)
        additions.push({ id: writer.id, origin: writer.origin, commits });
    }
    this.#isAppending = true;
    try {
      if (additions.length > 0) await this.journal.append(additions);
    } finally {
      this.#isAppending = false;
    }
    // Checked after the write: only then can nothing have come between the check and the answer.
    if (!lock.isInPlace) throw new Error("The saves folder was moved or replaced.");
    if (this.journal.hasLostSegments(additions.length === 0)) {
      for (const { writer } of batch) {
        if (!reader.journal.uses(writer.id, ({ isLost }) => isLost === true)) continue;
        refusals.set(writer, new Error("A file of the journal was removed or changed."));
      }
    }
    return refusals;
  }

  /** Asks for a record of each game whose files have been tampered with while it was idle. */
  review(): void {
    this.journal.hasLostSegments(!this.#isAppending);
    for (const { folder, claim } of this.writers.values()) {
      if (!folder.isInPlace) claim.onRecordNeeded?.();
    }
  }

  /** Folds the saves that have entries and no room. One that fails keeps its entries. */
  async foldLeftovers(): Promise<void> {
    const { reader, context, exclusively } = this.#parts;
    clearTimeout(this.#leftoverTimer);
    this.#leftoverTimer = undefined;
    await mapInBulk(reader.journal.saves(), (id) =>
      exclusively(id, () => this.#foldLeftover(id)).catch((err) => {
        if (isSaveError(err, "unavailable")) return;
        context.logger.warn({ saveId: id, err }, "A save's changes stay in the journal for now");
      }),
    );
  }

  async #foldLeftover(id: string): Promise<void> {
    if (this.writers.has(id)) return;
    const writer = new FileWriter(this.#parts, id, { holder: "", run: newRun() });
    try {
      const { damage } = await writer.open();
      // A fold would mend the damage before any player was told of it.
      if (damage.length === 0) await writer.fold();
    } catch (error) {
      if (!isSaveError(error, "not-found")) throw error;
      // Those of a deleted save were folded before it was moved.
      if (!(await this.#parts.reader.find(id))) await this.journal.setAside(id);
      this.journal.forget(id, Infinity);
    }
  }

  #planFolding(delayMs: number): void {
    if (this.#leftoverTimer && delayMs > 0) return;
    clearTimeout(this.#leftoverTimer);
    this.#leftoverTimer = setTimeout(() => this.foldLeftovers(), delayMs).unref();
  }
}
