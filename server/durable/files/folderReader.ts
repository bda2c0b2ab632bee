import { basename, join } from "node:path";
import { SaveError } from "../errors.ts";
import type { SaveStore, ShelfName, StoredSave, StoredValue, Wanted } from "../store/store.ts";
import { ifMissing } from "./disk.ts";
import { type FoundRecords, HistoryCache } from "./historyCache.ts";
import type { Succession } from "./journal/entries.ts";
import { JournalIndex } from "./journal/journalIndex.ts";
import {
  ATTACHMENT_FILE,
  DELETED_AT_FILE,
  ENTRY_SUFFIX,
  type FolderContext,
  fileNameOf,
  idsOf,
  placesOf,
} from "./layout.ts";
import { ifUnreadable } from "./scan.ts";
import { readValue } from "./valueFile.ts";

const refuse = async (): Promise<never> => {
  throw new SaveError("read-only", "The saves were opened read-only.");
};

/** A save's records together with the journal's commits after them. */
export function storedSaveOf(found: FoundRecords, succession: Succession | undefined): StoredSave {
  const { commits = [], rest } = succession ?? {};
  const gap = rest === "gap" ? ["the journal has lost its latest changes"] : [];
  return { records: found.records, commits, damage: [...found.damage, ...gap] };
}

/** A saves folder as anyone may read it, also while its owner writes. */
export class FolderReader {
  readonly history: HistoryCache;
  readonly journal: JournalIndex;
  readonly #context: FolderContext;

  constructor(context: FolderContext) {
    this.#context = context;
    this.history = new HistoryCache(context.disk);
    this.journal = new JournalIndex(context);
  }

  /** A store for a process that does not own the folder, and so reads the journal anew each time. */
  asReadOnlyStore(): SaveStore {
    return {
      values: { read: this.readValue, keys: this.keys, swap: refuse },
      folder: this.#context.layout.root,
      ids: this.ids,
      read: (id, wanted) => this.journal.load().then(() => this.read(id, wanted)),
      damage: () => this.journal.load().then(this.damage),
      holderOf: async () => undefined,
      create: refuse,
      acquire: refuse,
      append: refuse,
      undelete: refuse,
      purge: refuse,
      probe: refuse,
      async close() {},
    };
  }

  readonly ids = async (which: "present" | "deleted"): Promise<string[]> =>
    idsOf(await this.#list(this.#context.layout[which]));

  readonly keys = async (): Promise<string[]> =>
    idsOf(await this.#list(this.#context.layout.entries), ENTRY_SUFFIX);

  readonly damage = async (): Promise<string[]> =>
    [...this.journal.segments.values()]
      .filter(({ damagedLines }) => damagedLines > 0)
      .map(({ path, damagedLines }) => `journal/${basename(path)} has ${damagedLines} bad lines`);

  readonly read = async (id: string, wanted: Wanted): Promise<StoredSave | undefined> => {
    const entriesAfter = this.journal.entriesOf(id);
    const [present, deleted] = placesOf(this.#context.layout, id);
    for (const folder of [present, deleted]) {
      const found = await this.history.read(folder, wanted).catch(ifUnreadable);
      if (!found) continue;
      const [newest] = found.records;
      const save = storedSaveOf(
        found,
        newest && entriesAfter(newest.header, found.damage.length > 0),
      );
      if (folder === present) return save;
      return { ...save, deletedAt: (await this.deletedAt(folder)) ?? Date.now() };
    }
    return undefined;
  };

  readonly readValue = async (shelf: ShelfName, key: string): Promise<StoredValue> => {
    const { disk, layout } = this.#context;
    if (shelf === "entries") return readValue(disk, this.entryPath(key));
    const [present, deleted] = placesOf(layout, key);
    const attachmentIn = (folder: string) => readValue(disk, join(folder, ATTACHMENT_FILE));
    return (await attachmentIn(present)) ?? attachmentIn(deleted);
  };

  entryPath(key: string): string {
    return join(this.#context.layout.entries, fileNameOf(key) + ENTRY_SUFFIX);
  }

  /** The folder of a save, deleted or not. */
  async find(id: string): Promise<string | undefined> {
    const { disk, layout } = this.#context;
    for (const folder of placesOf(layout, id)) {
      if (await disk.list(folder).catch(ifMissing)) return folder;
    }
    return undefined;
  }

  /** `undefined` if the time cannot be read: such a save is never purged. */
  async deletedAt(folder: string): Promise<number | undefined> {
    const json = await readValue(this.#context.disk, join(folder, DELETED_AT_FILE));
    return typeof json === "string" ? Number(json) : undefined;
  }

  async #list(folder: string): Promise<string[]> {
    return (await this.#context.disk.list(folder).catch(ifMissing)) ?? [];
  }
}
