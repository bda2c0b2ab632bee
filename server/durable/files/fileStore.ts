import { join } from "node:path";
import { allEnded, KeyedQueue } from "../concurrency.ts";
import { isSaveError, notFound, SaveError } from "../errors.ts";
import type { SaveRecord } from "../store/records.ts";
import type {
  Append,
  Claim,
  NewSave,
  SaveStore,
  SaveWriter,
  ShelfName,
  StoredValue,
} from "../store/store.ts";
import { encodeCheckpoints } from "./checkpointFile.ts";
import { FolderLock } from "./folderLock.ts";
import { FolderMoves } from "./folderMoves.ts";
import { FolderReader } from "./folderReader.ts";
import { HeldSaves } from "./heldSaves.ts";
import {
  ATTACHMENT_FILE,
  AUTOSAVE_FILES,
  CHECKPOINTS_FILE,
  DELETED_AT_FILE,
  type FolderContext,
  placesOf,
} from "./layout.ts";
import { pacedDisk } from "./pacedDisk.ts";
import { probeFolders, requireSpace } from "./probe.ts";
import { encodeRecord, encodeValue } from "./recordCodec.ts";
import { writeNewFile } from "./syncedWrites.ts";
import { swapValue } from "./valueFile.ts";

/** A folder for each save. Saves appear, are deleted and come back by one rename of that folder. */
export class FileStore implements SaveStore {
  readonly folder: string;
  readonly values: SaveStore["values"];
  readonly ids: SaveStore["ids"];
  readonly read: SaveStore["read"];
  readonly damage: SaveStore["damage"];

  readonly #context: FolderContext;
  readonly #reader: FolderReader;
  readonly #lock: FolderLock;
  readonly #moves: FolderMoves;
  readonly #held: HeldSaves;
  readonly #changes = new KeyedQueue();
  #closing: Promise<void> | undefined;
  #isClosed = false;

  constructor(unpaced: FolderContext, segmentBytes: number) {
    const context = { ...unpaced, disk: pacedDisk(unpaced.disk) };
    const reader = new FolderReader(context);
    this.#context = context;
    this.#reader = reader;
    this.#lock = new FolderLock(context);
    this.#moves = new FolderMoves(context.disk, context.layout);
    this.#held = new HeldSaves({
      context,
      reader,
      lock: this.#lock,
      moves: this.#moves,
      segmentBytes,
      journalContext: unpaced,
      exclusively: (id, change) => this.#change(`save ${id}`, change),
      onIdle: () => this.#unlockIfDone(),
    });
    this.values = { read: reader.readValue, keys: reader.keys, swap: this.#swap.bind(this) };
    this.folder = context.layout.root;
    this.ids = reader.ids;
    this.read = reader.read;
    this.damage = reader.damage;
  }

  /** Takes the folder over from the last process. */
  async start(): Promise<void> {
    await this.#lock.take();
    try {
      await this.#moves.clearScratch();
      await this.#held.recover();
    } catch (error) {
      await this.#lock.release();
      throw error;
    }
  }

  create(id: string, save: NewSave): Promise<void> {
    const { disk, layout } = this.#context;
    return this.#change(`save ${id}`, async () => {
      const [newest] = save.records;
      if (!newest) throw new SaveError("invalid", "A save needs at least one record.");
      if (this.#held.writers.has(id) || (await this.#reader.find(id))) {
        throw new SaveError("exists", `Save ${id} exists already.`);
      }
      await requireSpace(this.#context);
      const files = await filesOf(save, newest);
      const [present, deleted] = placesOf(layout, id);
      await this.#moves.inScratch(async (draft) => {
        await disk.makeFolder(draft);
        await allEnded(
          [...files].map(([name, bytes]) => writeNewFile(disk, join(draft, name), bytes)),
        );
        await disk.syncFolder(draft);
        await this.#moves.move(draft, save.deletedAt === undefined ? present : deleted);
      });
    });
  }

  acquire(id: string, claim: Claim): Promise<SaveWriter> {
    return this.#change(`save ${id}`, () => this.#held.acquire(id, claim));
  }

  append(batch: readonly Append[]): Promise<Map<SaveWriter, Error>> {
    return this.#held.append(batch);
  }

  async holderOf(id: string): Promise<string | undefined> {
    return this.#held.writers.get(id)?.claim.holder;
  }

  undelete(id: string): Promise<void> {
    return this.#change(`save ${id}`, async () => {
      const [present, deleted] = placesOf(this.#context.layout, id);
      if ((await this.#reader.find(id)) !== deleted) {
        throw new SaveError("not-found", `There is no deleted save ${id}.`);
      }
      await this.#moves.move(deleted, present);
    });
  }

  async purge(deletedBefore: number, only?: string): Promise<string[]> {
    const purged: string[] = [];
    for (const id of only === undefined ? await this.ids("deleted") : [only]) {
      await this.#change(`save ${id}`, async () => {
        const [, deleted] = placesOf(this.#context.layout, id);
        if (!(((await this.#reader.deletedAt(deleted)) ?? Infinity) < deletedBefore)) return;
        await this.#moves.inScratch(async (doomed) => {
          await this.#moves.move(deleted, doomed);
          await this.#context.disk.remove(doomed);
        });
        purged.push(id);
      });
    }
    return purged;
  }

  probe(): Promise<void> {
    return this.#change("probe", () => {
      this.#held.review();
      return probeFolders(this.#context);
    });
  }

  /** The lock outlives this call while a save is still held: its write may yet land. */
  close(): Promise<void> {
    this.#closing ??= this.#held.foldLeftovers().then(async () => {
      this.#isClosed = true;
      await this.#changes.drained();
      await this.#unlockIfDone();
    });
    return this.#closing;
  }

  async #unlockIfDone(): Promise<void> {
    if (!this.#isClosed || this.#held.writers.size > 0) return;
    await this.#held.journal.close();
    await this.#lock.release();
  }

  #swap(shelf: ShelfName, key: string, expected: StoredValue, next: string | undefined) {
    const { disk } = this.#context;
    return this.#change(shelf === "entries" ? `entry ${key}` : `save ${key}`, async () => {
      if (shelf === "entries") return swapValue(disk, this.#reader.entryPath(key), expected, next);
      const folder = await this.#reader.find(key);
      if (!folder) throw notFound(key);
      const isSwapped = await swapValue(disk, join(folder, ATTACHMENT_FILE), expected, next);
      const held = this.#held.writers.get(key)?.folder;
      if (held && isSwapped) held.attachment = next === undefined ? next : encodeValue(next);
      return isSwapped;
    });
  }

  async #change<Result>(subject: string, change: () => Promise<Result>): Promise<Result> {
    if (this.#isClosed) throw new SaveError("unavailable", "The saves have been closed.");
    return this.#changes.run(subject, async () => {
      await this.#lock.confirm().catch((error) => {
        if (isSaveError(error, "ownership-lost")) {
          for (const { claim } of this.#held.writers.values()) claim.onLost?.();
        }
        throw error;
      });
      await this.#moves.settle();
      return change();
    });
  }
}

async function filesOf({ records, attachment, deletedAt }: NewSave, newest: SaveRecord) {
  const files = new Map([[CHECKPOINTS_FILE, await encodeCheckpoints(records)]]);
  const autosave = await encodeRecord(newest);
  for (const name of AUTOSAVE_FILES) files.set(name, autosave);
  if (attachment !== undefined) files.set(ATTACHMENT_FILE, encodeValue(attachment));
  if (deletedAt !== undefined) files.set(DELETED_AT_FILE, encodeValue(`${deletedAt}`));
  return files;
}
