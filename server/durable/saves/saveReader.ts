import type { z } from "zod";
import { mapInBulk } from "../concurrency.ts";
import { notFound, SaveError } from "../errors.ts";
import { openFileStore } from "../files/openFileStore.ts";
import type { SaveDefinition, SaveDocument } from "../sections/index.ts";
import {
  AUTOSAVE,
  type RecordHeader,
  type SaveRecord,
  type SaveStore,
  type Shelf,
  type StoredSave,
  UNDO,
  type WantedRecord,
} from "../store/store.ts";
import { type CopyReport, copyStore, type VerifyReport, verifyStore } from "../store/wholeStore.ts";
import { type CheckpointChoice, documentOf, findCheckpoint } from "./replacement.ts";
import { isValidKey, typedShelf } from "./shelves.ts";

/** `recovered`: a record is damaged, and a good one opens instead. `damaged`: none is good. */
export type SaveCondition = "ok" | "recovered" | "damaged";

export type SaveInfo<Summary = unknown> = {
  id: string;
  status: SaveCondition;
  damage: string[];
  /** The record that opening the save would load. Its summary is as its own format wrote it. */
  newest?: RecordHeader<Summary>;
  isNewerFormat: boolean;
  deletedAt?: number;
};

export type ReadSave<Summary = unknown> = {
  header: RecordHeader<Summary>;
  /** Migrated to the definition's format. */
  document: SaveDocument;
  status: SaveCondition;
};

type Headers = StoredSave<{ header: RecordHeader }>;

function conditionOf({ records, damage }: Headers): SaveCondition {
  if (records.length === 0) return "damaged";
  return damage.length > 0 ? "recovered" : "ok";
}

export function allDamaged(id: string, damage: readonly string[]): SaveError {
  return new SaveError("damaged", `Save ${id} is damaged: ${damage.join("; ")}.`);
}

/** The half of `Saves` that needs no ownership, and so works on saves that are being played. */
export class SaveReader<World, Character, Summary> {
  readonly store: SaveStore;
  readonly definition: SaveDefinition<World, Character, Summary>;

  constructor(store: SaveStore, definition: SaveDefinition<World, Character, Summary>) {
    this.store = store;
    this.definition = definition;
  }

  /** Builds no world, and describes damaged, newer and deleted saves too. */
  async describe(id: string): Promise<SaveInfo<Summary>> {
    return this.#infoOf(id, await this.#inspect(id));
  }

  /** Reads every save. For one player's games, keep their ids in an entry and `describe` those. */
  async list({ deleted = false } = {}): Promise<SaveInfo<Summary>[]> {
    const ids = await this.store.ids(deleted ? "deleted" : "present");
    const found = await mapInBulk(ids, async (id) => {
      const stored = await this.store.inspect(id);
      return stored ? [this.#infoOf(id, stored)] : [];
    });
    return found.flat();
  }

  /** The checkpoints, newest first. */
  async history(id: string): Promise<RecordHeader<Summary>[]> {
    const { records, deletedAt } = await this.#inspect(id);
    if (deletedAt !== undefined) throw notFound(id);
    const headers = records.map(({ header }) => header as RecordHeader<Summary>);
    return headers.filter(({ kind }) => kind !== AUTOSAVE);
  }

  /** The record that opening the save would load, or a checkpoint. */
  async read(id: string, checkpoint?: CheckpointChoice): Promise<ReadSave<Summary>> {
    const { stored, record } = await this.find(id, checkpoint);
    return {
      header: record.header as RecordHeader<Summary>,
      document: documentOf(this.definition, id, record),
      status: conditionOf(stored),
    };
  }

  /** One value per save, by its id, that no restore touches: who may play, for instance. */
  attachments<Value>(schema: z.ZodType<Value>): Shelf<Value> {
    return typedShelf(this.store.attachments, schema);
  }

  /** Values under keys of your own. All schemas share one set of keys, so give each a prefix. */
  entries<Value>(schema: z.ZodType<Value>): Shelf<Value> {
    return typedShelf(this.store.entries, schema);
  }

  verify(): Promise<VerifyReport> {
    return verifyStore(this.store);
  }

  /** Copies everything into a new saves folder, from which a server can start. */
  async backup(folder: string): Promise<CopyReport> {
    const target = await openFileStore(folder);
    try {
      const held = [target.ids("present"), target.ids("deleted"), target.entries.keys()];
      if ((await Promise.all(held)).flat().length > 0) {
        throw new SaveError("exists", `${folder} holds saves already. Back up to a new folder.`);
      }
      return await copyStore(this.store, target);
    } finally {
      await target.close();
    }
  }

  /** One record with its text, and the headers of the rest. */
  protected async find(id: string, checkpoint?: CheckpointChoice) {
    const wanted =
      checkpoint === "latest"
        ? (await this.history(id)).find(({ kind }) => kind !== UNDO)?.sequence
        : (checkpoint ?? "newest");
    let stored = await this.#stored(id, wanted);
    const pick = () =>
      checkpoint === undefined ? stored.records[0] : findCheckpoint(id, stored.records, checkpoint);
    // A later checkpoint has come between the two looks.
    if (pick()?.json === "") stored = await this.#stored(id);
    const record = pick();
    if (!record) throw allDamaged(id, stored.damage);
    return { stored, record };
  }

  async #stored(id: string, wanted?: WantedRecord): Promise<StoredSave<SaveRecord>> {
    const stored = isValidKey(id) ? await this.store.read(id, wanted) : undefined;
    if (!stored || stored.deletedAt !== undefined) throw notFound(id);
    return stored;
  }

  async #inspect(id: string): Promise<Headers> {
    const stored = isValidKey(id) ? await this.store.inspect(id) : undefined;
    if (!stored) throw notFound(id);
    return stored;
  }

  #infoOf(id: string, stored: Headers): SaveInfo<Summary> {
    const newest = stored.records[0]?.header as RecordHeader<Summary> | undefined;
    const isNewerFormat = (newest?.format ?? 0) > this.definition.format;
    const { damage, deletedAt } = stored;
    return { id, status: conditionOf(stored), damage, newest, isNewerFormat, deletedAt };
  }
}
