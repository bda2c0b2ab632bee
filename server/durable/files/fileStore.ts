import { join } from "node:path";
import { Low } from "lowdb";
import { allEnded, KeyedQueue } from "../concurrency.ts";
import { isSaveError, notFound, SaveError } from "../errors.ts";
import type {
  Claim,
  NewSave,
  SaveRecord,
  SaveStore,
  SaveWriter,
  StoredSave,
  WantedRecord,
} from "../store/store.ts";
import { encodeCheckpoints, type FileContext } from "./checkpointFile.ts";
import { type Disk, ifMissing } from "./disk.ts";
import { fileShelf, ValueAdapter } from "./fileShelf.ts";
import { FolderMoves } from "./folderMoves.ts";
import {
  ATTACHMENT_FILE,
  AUTOSAVE_FILES,
  CHECKPOINTS_FILE,
  DELETED_AT_FILE,
  ENTRY_SUFFIX,
  fileNameOf,
  idsOf,
  type Layout,
} from "./layout.ts";
import { Outlines } from "./outlines.ts";
import { encodeRecord, encodeValue } from "./recordCodec.ts";
import { SaveFolderAdapter } from "./saveFolderAdapter.ts";
import { scanFolderInUse } from "./scan.ts";
import { writeNewFile } from "./syncedWrites.ts";

/** A folder for each save. Saves appear, are deleted and come back by one rename of that folder. */
export class FileStore implements SaveStore {
  readonly readOnly: boolean;
  readonly attachments: SaveStore["attachments"];
  readonly entries: SaveStore["entries"];

  readonly #context: FileContext;
  readonly #disk: Disk;
  readonly #layout: Layout;
  readonly #outlines: Outlines;
  readonly #moves: FolderMoves;
  readonly #holders = new Map<string, string>();
  readonly #changes = new KeyedQueue();
  #unlock: (() => Promise<void>) | undefined;
  #isClosed = false;

  /** Without the folder's lock the store is read-only. */
  constructor(context: FileContext, layout: Layout, unlock: (() => Promise<void>) | undefined) {
    this.#context = context;
    this.#disk = context.disk;
    this.#layout = layout;
    this.#outlines = new Outlines(context.disk);
    this.#moves = new FolderMoves(context.disk, layout);
    this.#unlock = unlock;
    this.readOnly = !unlock;

    this.attachments = fileShelf(this.#disk, {
      pathsOf: (id) => this.#foldersOf(id).map((folder) => join(folder, ATTACHMENT_FILE)),
      exclusively: (id, change) =>
        this.#change(`save ${id}`, async () => {
          const folder = await this.#find(id);
          if (!folder) throw notFound(id);
          return change(join(folder, ATTACHMENT_FILE));
        }),
    });
    const entryPath = (key: string) => join(layout.entries, fileNameOf(key) + ENTRY_SUFFIX);
    this.entries = {
      ...fileShelf(this.#disk, {
        pathsOf: (key) => [entryPath(key)],
        exclusively: (key, change) => this.#change(`entry ${key}`, () => change(entryPath(key))),
      }),
      keys: async () => idsOf((await this.#list(layout.entries)) ?? [], ENTRY_SUFFIX),
    };
  }

  async ids(which: "present" | "deleted"): Promise<string[]> {
    return idsOf((await this.#list(this.#layout[which])) ?? []);
  }

  inspect(id: string): Promise<StoredSave<Pick<SaveRecord, "header">> | undefined> {
    return this.#look(id, (folder) => this.#outlines.of(folder));
  }

  read(id: string, wanted?: WantedRecord): Promise<StoredSave<SaveRecord> | undefined> {
    return this.#look(id, (folder) =>
      wanted === undefined
        ? scanFolderInUse(this.#disk, folder)
        : this.#outlines.of(folder, wanted),
    );
  }

  create(id: string, { records, attachment, deletedAt }: NewSave): Promise<void> {
    return this.#change(`save ${id}`, async () => {
      const [newest] = records;
      if (!newest) throw new SaveError("invalid", "A save needs at least one record.");
      if (await this.#find(id)) throw new SaveError("exists", `Save ${id} exists already.`);
      const files = new Map([[CHECKPOINTS_FILE, encodeCheckpoints(records)]]);
      for (const name of AUTOSAVE_FILES) files.set(name, encodeRecord(newest));
      if (attachment !== undefined) files.set(ATTACHMENT_FILE, encodeValue(attachment));
      if (deletedAt !== undefined) files.set(DELETED_AT_FILE, encodeValue(deletedAt));

      const [present, deleted] = this.#foldersOf(id);
      await this.#moves.inScratch(async (draft) => {
        await this.#disk.makeFolder(draft);
        await allEnded(
          [...files].map(([name, bytes]) => writeNewFile(this.#disk, join(draft, name), bytes)),
        );
        await this.#disk.syncFolder(draft);
        await this.#moves.move(draft, deletedAt === undefined ? present : deleted);
      });
    });
  }

  acquire(id: string, { holder }: Claim): Promise<SaveWriter> {
    return this.#change(`save ${id}`, async () => {
      if (this.#holders.has(id)) throw new SaveError("held", `Save ${id} is open in a room.`);
      const [present, deleted] = this.#foldersOf(id);
      const adapter = new SaveFolderAdapter(this.#context, present);
      const low = new Low<SaveRecord | null>(adapter, null);
      await low.read();
      if (!adapter.damage) throw notFound(id);
      this.#holders.set(id, holder);

      let isOwner = true;
      const requireOwnership = () => {
        if (!isOwner) throw new SaveError("ownership-lost", `Save ${id} has been released.`);
      };
      return {
        newest: low.data ?? undefined,
        damage: adapter.damage,
        syncNewest: () => adapter.sync(),
        write: async (record) => {
          requireOwnership();
          low.data = record;
          await this.#outlines.follow(present, record.header, async () => {
            await low.write();
            return adapter.checkpointBytes;
          });
          low.data = null;
        },
        delete: (deletedAt) =>
          this.#change(`save ${id}`, async () => {
            requireOwnership();
            await adapter.close();
            const mark = new ValueAdapter(this.#disk, join(present, DELETED_AT_FILE));
            await mark.write({ value: deletedAt });
            await this.#moves.move(present, deleted);
          }),
        release: async () => {
          if (!isOwner) return;
          isOwner = false;
          await adapter.close();
          this.#holders.delete(id);
          if (this.#isClosed) await this.#unlockIfIdle();
        },
      };
    });
  }

  async holderOf(id: string): Promise<string | undefined> {
    return this.#holders.get(id);
  }

  undelete(id: string): Promise<void> {
    return this.#change(`save ${id}`, async () => {
      const [present, deleted] = this.#foldersOf(id);
      if ((await this.#find(id)) !== deleted) {
        throw new SaveError("not-found", `There is no deleted save ${id}.`);
      }
      await this.#moves.move(deleted, present);
    });
  }

  async purge(deletedBefore: number): Promise<string[]> {
    this.#requireWritable();
    const purged: string[] = [];
    for (const id of await this.ids("deleted")) {
      await this.#change(`save ${id}`, async () => {
        const [, deleted] = this.#foldersOf(id);
        if (((await this.#deletedAt(deleted)) ?? Infinity) >= deletedBefore) return;
        await this.#moves.inScratch(async (doomed) => {
          await this.#moves.move(deleted, doomed);
          await this.#disk.remove(doomed);
        });
        purged.push(id);
      });
    }
    return purged;
  }

  probe(): Promise<void> {
    return this.#change("probe", () =>
      writeNewFile(this.#disk, join(this.#layout.scratch, "probe"), Buffer.alloc(4096)),
    );
  }

  /** The lock outlives this call while a save is still held: its write may yet land. */
  async close(): Promise<void> {
    this.#isClosed = true;
    await this.#changes.drained();
    await this.#unlockIfIdle();
  }

  async #unlockIfIdle(): Promise<void> {
    if (this.#holders.size > 0) return;
    const unlock = this.#unlock;
    this.#unlock = undefined;
    await unlock?.().catch(() => {});
  }

  #requireWritable(): void {
    if (this.readOnly) throw new SaveError("read-only", "The saves were opened read-only.");
    if (this.#isClosed) throw new SaveError("unavailable", "The saves have been closed.");
  }

  async #change<Result>(subject: string, change: () => Promise<Result>): Promise<Result> {
    this.#requireWritable();
    return this.#changes.run(subject, () => this.#moves.settle().then(change));
  }

  #foldersOf(id: string): [present: string, deleted: string] {
    const name = fileNameOf(id);
    return [join(this.#layout.present, name), join(this.#layout.deleted, name)];
  }

  async #look<Item>(
    id: string,
    scan: (folder: string) => Promise<StoredSave<Item> | undefined>,
  ): Promise<StoredSave<Item> | undefined> {
    const [present, deleted] = this.#foldersOf(id);
    const found = await scan(present);
    if (found) return { records: found.records, damage: found.damage };
    const binned = await scan(deleted);
    if (!binned) return undefined;
    const deletedAt = (await this.#deletedAt(deleted)) ?? Date.now();
    return { records: binned.records, damage: binned.damage, deletedAt };
  }

  async #find(id: string): Promise<string | undefined> {
    for (const folder of this.#foldersOf(id)) if (await this.#list(folder)) return folder;
    return undefined;
  }

  #list(folder: string): Promise<string[] | undefined> {
    return this.#disk.list(folder).catch(ifMissing);
  }

  /** Nothing if the time cannot be read: such a save is never purged. */
  async #deletedAt(folder: string): Promise<number | undefined> {
    try {
      const { value } = await new ValueAdapter(this.#disk, join(folder, DELETED_AT_FILE)).read();
      return typeof value === "number" ? value : undefined;
    } catch (error) {
      if (isSaveError(error, "damaged")) return undefined;
      throw error;
    }
  }
}
