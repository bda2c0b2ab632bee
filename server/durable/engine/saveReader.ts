import type { z } from "zod";
import { KeyedQueue, mapInBulk } from "../concurrency.ts";
import { notFound, SaveError } from "../errors.ts";
import { openFileStore } from "../files/openFileStore.ts";
import {
  AUTOSAVE,
  documentAfter,
  headerAfter,
  type RecordHeader,
  type SaveRecord,
  type Stamp,
} from "../store/records.ts";
import type { SaveStore, StoredSave, Wanted } from "../store/store.ts";
import {
  type CopyReport,
  copyStore,
  type ProgressOptions,
  type VerifyReport,
  verifyStore,
} from "../store/wholeStore.ts";
import { type CheckpointChoice, findCheckpoint } from "./history.ts";
import { isValidKey, openShelf, type Shelf } from "./shelf.ts";

/** `recovered`: something is damaged, and a good state opens instead. `damaged`: none is good. */
export type SaveCondition = "ok" | "recovered" | "damaged";

export type SaveInfo<Summary = unknown> = {
  id: string;
  status: SaveCondition;
  damage: string[];
  /** The game that opening the save would load. Its summary is as its own format wrote it. */
  newest?: RecordHeader<Summary>;
  /** It was written by a later version of the game, in format or in content. */
  isNewerFormat: boolean;
  isOtherGame: boolean;
  deletedAt?: number;
};

export type ReadSave<Summary = unknown, Document = unknown> = {
  header: RecordHeader<Summary>;
  document: Document;
  status: SaveCondition;
};

function conditionOf({ records, damage }: StoredSave): SaveCondition {
  if (records.length === 0) return "damaged";
  return damage.length > 0 ? "recovered" : "ok";
}

export function newestOf(id: string, { records: [newest], damage }: StoredSave): SaveRecord {
  if (newest) return newest;
  throw new SaveError("damaged", `Save ${id} is damaged: ${damage.join("; ")}.`);
}

/** The half of the engine that needs no ownership, and so works on saves that are being played. */
export class SaveReader<Summary> {
  readonly store: SaveStore;
  readonly #shelfChanges = new KeyedQueue();

  constructor(store: SaveStore) {
    this.store = store;
  }

  /** Builds no world, and describes damaged, newer and deleted saves too. */
  async describe(id: string): Promise<SaveInfo<Summary>> {
    const stored = isValidKey(id) ? await this.store.read(id, "none") : undefined;
    if (!stored) throw notFound(id);
    return this.#infoOf(id, stored);
  }

  /** Reads every save. For one player's games, keep their ids in an entry and `describe` those. */
  async list({ deleted = false } = {}): Promise<SaveInfo<Summary>[]> {
    const ids = await this.store.ids(deleted ? "deleted" : "present");
    const found = await mapInBulk(ids, async (id) => {
      const stored = await this.store.read(id, "none");
      return stored ? [this.#infoOf(id, stored)] : [];
    });
    return found.flat();
  }

  /** The checkpoints, newest first. */
  async history(id: string): Promise<RecordHeader<Summary>[]> {
    const { records } = await this.#present(id, "none");
    const headers = records.map(({ header }) => header as RecordHeader<Summary>);
    return headers.filter(({ kind }) => kind !== AUTOSAVE);
  }

  /** The game that opening the save would load, or a checkpoint, in the format that it was written in. */
  async readStored(id: string, checkpoint?: CheckpointChoice): Promise<ReadSave<Summary>> {
    const { stored, record } = await this.findRecord(id, checkpoint);
    const commits = checkpoint === undefined ? stored.commits : [];
    return {
      header: headerAfter(record.header, commits) as RecordHeader<Summary>,
      document: documentAfter(id, record, commits),
      status: conditionOf(stored),
    };
  }

  /** One value per save, by its id, that no restore touches: who may play, for instance. */
  attachments<Value>(schema: z.ZodType<Value>): Shelf<Value> {
    return openShelf(this.store.values, "attachments", schema, this.#shelfChanges);
  }

  /** Values under keys of your own. All schemas share one set of keys, so give each a prefix. */
  entries<Value>(schema: z.ZodType<Value>): Shelf<Value> {
    return openShelf(this.store.values, "entries", schema, this.#shelfChanges);
  }

  verify(options?: ProgressOptions): Promise<VerifyReport> {
    return verifyStore(this.store, options);
  }

  /** Copies everything into a new saves folder, from which a server can start. */
  async backup(folder: string, options?: ProgressOptions): Promise<CopyReport> {
    const target = await openFileStore(folder);
    try {
      const held = [target.ids("present"), target.ids("deleted"), target.values.keys()];
      if ((await Promise.all(held)).flat().length > 0) {
        throw new SaveError("exists", `${folder} holds saves already. Back up to a new folder.`);
      }
      return await copyStore(this.store, target, options);
    } finally {
      await target.close();
    }
  }

  /** Why this engine must not open or replace a save with that stamp. One with no game refuses none. */
  protected whyRefused(_subject: string, _stamp: Stamp): SaveError | undefined {
    return undefined;
  }

  /** One record with its document, and the headers of the rest. */
  protected async findRecord(id: string, choice?: CheckpointChoice) {
    const wanted =
      choice === "latest" ? findCheckpoint(id, await this.history(id), choice).sequence : choice;
    const pickFrom = (stored: StoredSave) => {
      const headers = stored.records.map(({ header }) => header);
      const index = choice === undefined ? 0 : headers.indexOf(findCheckpoint(id, headers, choice));
      return { stored, headers, record: stored.records[index] ?? newestOf(id, stored) };
    };
    const found = pickFrom(await this.#present(id, wanted ?? "newest"));
    // "latest" may have become another checkpoint between the two looks.
    return found.record.document.length > 0 ? found : pickFrom(await this.#present(id, "all"));
  }

  async #present(id: string, wanted: Wanted): Promise<StoredSave> {
    const stored = isValidKey(id) ? await this.store.read(id, wanted) : undefined;
    if (!stored || stored.deletedAt !== undefined) throw notFound(id);
    return stored;
  }

  #infoOf(id: string, stored: StoredSave): SaveInfo<Summary> {
    const { records, commits, damage, deletedAt } = stored;
    const newest = records[0] && headerAfter(records[0].header, commits);
    const refusal = newest && this.whyRefused(`Save ${id}`, newest)?.code;
    return {
      id,
      status: conditionOf(stored),
      damage,
      newest: newest as RecordHeader<Summary> | undefined,
      isNewerFormat: refusal === "newer-format",
      isOtherGame: refusal === "other-game",
      deletedAt,
    };
  }
}
