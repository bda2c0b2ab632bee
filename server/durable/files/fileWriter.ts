import { join } from "node:path";
import { notFound, SaveError } from "../errors.ts";
import { fold, type RecordHeader, type SaveRecord } from "../store/records.ts";
import type { Claim, SaveWriter, StoredSave } from "../store/store.ts";
import type { FolderLock } from "./folderLock.ts";
import type { FolderMoves } from "./folderMoves.ts";
import { type FolderReader, storedSaveOf } from "./folderReader.ts";
import { encodeOrigin, nameOf } from "./journal/entries.ts";
import type { Journal } from "./journal/journal.ts";
import { DELETED_AT_FILE, type FolderContext, placesOf } from "./layout.ts";
import { encodeValue } from "./recordCodec.ts";
import { SaveFolder } from "./saveFolder.ts";
import { ifUnreadable } from "./scan.ts";
import { replaceFile } from "./syncedWrites.ts";

/** What the writers of one store share. */
export type WriterParts = {
  context: FolderContext;
  reader: FolderReader;
  journal: Journal;
  lock: FolderLock;
  moves: FolderMoves;
  /** Runs `change` while nothing else changes or moves the save. */
  exclusively<Result>(id: string, change: () => Promise<Result>): Promise<Result>;
  onRelease(writer: FileWriter): Promise<void>;
};

/** One save, for its owner: its folder of records, and its entries in the journal. */
export class FileWriter implements SaveWriter {
  readonly id: string;
  readonly claim: Claim;
  readonly folder: SaveFolder;
  /** What this save's next entries say of themselves. */
  origin = "";

  readonly #parts: WriterParts;
  #opened: StoredSave | undefined;
  #newest: RecordHeader | undefined;
  /** Entries that cannot be used are still in the journal. They are set aside before the next record. */
  #hasStrayEntries = false;
  #isReleased = false;

  constructor(parts: WriterParts, id: string, claim: Claim) {
    const { context, reader } = parts;
    this.#parts = parts;
    this.id = id;
    this.claim = claim;
    this.folder = new SaveFolder(context, reader.history, placesOf(context.layout, id)[0]);
  }

  /** Why commits would not lead on from a record on the disk, if they would not. */
  whyNoCommits(): Error | undefined {
    if (this.#isReleased) return this.#released();
    if (this.folder.isInPlace && !this.#hasStrayEntries) return undefined;
    return new Error(`The files of save ${this.id} are not as this server left them.`);
  }

  /** Rejects with `not-found`. */
  async open(): Promise<StoredSave> {
    const { reader, journal } = this.#parts;
    const found = await this.folder.open().catch(ifUnreadable);
    if (!found) throw notFound(this.id);
    const header = found.records[0]?.header;
    const succession = header && reader.journal.entriesOf(this.id)(header, found.damage.length > 0);
    this.#opened = storedSaveOf(found, succession);
    this.#hasStrayEntries = succession?.rest !== undefined;
    if (header) this.#follow(header);
    if (header && !this.whyNoCommits()) journal.forget(this.id, header.commit ?? 0);
    return this.#opened;
  }

  async read(): Promise<StoredSave> {
    const opened = this.#opened;
    if (!opened) throw new Error("A writer is read once.");
    // Else the bytes of the whole history would stay in memory.
    this.#opened = undefined;
    return opened;
  }

  async write(record: SaveRecord): Promise<void> {
    const { lock, journal, moves } = this.#parts;
    if (this.#isReleased) throw this.#released();
    if (!this.#newest) throw new SaveError("damaged", `Save ${this.id} has no good record.`);
    await lock.confirm();
    await moves.settle();
    const isNewest = record.header.sequence > this.#newest.sequence;
    const endsStrays = isNewest && this.#hasStrayEntries;
    if (endsStrays) await journal.setAside(this.id);
    await this.folder.write(record);
    if (!lock.isInPlace) throw new Error("The saves folder was moved during a write.");
    if (!isNewest) return;
    this.#follow(record.header);
    if (endsStrays) this.#hasStrayEntries = false;
    journal.forget(this.id, endsStrays ? Infinity : (record.header.commit ?? 0));
  }

  /** Frees the save's part of the journal without its game. In place of `read`. */
  async fold(): Promise<void> {
    const { records, commits } = await this.read();
    const [newest] = records;
    if (!newest || !this.#parts.reader.journal.uses(this.id)) return;
    await this.write(fold(this.id, newest, commits, this.claim.run));
  }

  delete(deletedAt: number): Promise<void> {
    const { context, moves, journal, exclusively } = this.#parts;
    return exclusively(this.id, async () => {
      if (this.#isReleased) throw this.#released();
      await this.folder.settled();
      // A deleted save has to be whole without the journal.
      if (this.#parts.reader.journal.uses(this.id)) {
        await this.open();
        await this.fold();
        await journal.setAside(this.id);
      }
      const [present, deleted] = placesOf(context.layout, this.id);
      await replaceFile(context.disk, join(present, DELETED_AT_FILE), encodeValue(`${deletedAt}`));
      await moves.move(present, deleted);
      journal.forget(this.id, Infinity);
    });
  }

  async release(): Promise<void> {
    if (this.#isReleased) return;
    this.#isReleased = true;
    await this.folder.settled();
    await this.#parts.onRelease(this);
  }

  #follow(header: RecordHeader): void {
    this.#newest = header;
    this.origin = encodeOrigin({ save: this.id, run: this.claim.run, follows: nameOf(header) });
  }

  #released(): SaveError {
    return new SaveError("ownership-lost", `Save ${this.id} has been released.`);
  }
}
