import type { Commit, SaveRecord } from "./records.ts";

/** The records whose documents a reader needs. A number is a checkpoint's sequence. */
export type Wanted = "none" | "newest" | "all" | number;

export type StoredSave = {
  /**
   * Good records by falling sequence: the autosave if it is the newest, then the retained
   * checkpoints. One that was not wanted may have an empty document.
   */
  records: SaveRecord[];
  /** Those that follow the first record, in order and without a gap. Edits come with that record. */
  commits: Commit[];
  /** One line for each thing that is missing, unreadable or fails its checksum. */
  damage: string[];
  deletedAt?: number;
};

export type NewSave = {
  /** Newest first, and at least one. */
  records: readonly SaveRecord[];
  /** JSON. */
  attachment?: string;
  deletedAt?: number;
};

export type Claim = {
  /** Where the holder can be reached: the id of the save's room. */
  holder: string;
  /** Names this opening of the save. The records written under it carry it as their `run`. */
  run: string;
  /** The store has learnt, other than through a write, that the save has passed on. */
  onLost?(): void;
  /** Called while the store cannot confirm that the save is still ours, and once it can again. */
  onDoubt?(isInDoubt: boolean): void;
  /** Called while another process is asking for the save to be written and released. */
  onWanted?(): void;
  /** The store needs a whole record: to free its journal, or because one has gone missing. */
  onRecordNeeded?(): void;
};

/** The right to write one save. It is the lowdb adapter of that save's records. */
export interface SaveWriter {
  /** The save as it is now, with the newest record's document. The holder calls it once, first. */
  read(): Promise<StoredSave>;
  /**
   * Resolves once the record would survive a power cut, and frees the commits that it holds. A failure
   * harms no earlier record. Calls come one at a time, but beside `append`, and a checkpoint may come
   * after a later autosave. A checkpoint with the sequence of a stored one takes its place.
   * Rejects with `ownership-lost` if the save has passed to someone else.
   */
  write(record: SaveRecord): Promise<void>;
  /** Marks the save deleted. Nothing may be written after this. */
  delete(deletedAt: number): Promise<void>;
  /** Never rejects. */
  release(): Promise<void>;
}

/** One save's part of a batch. With no commits, it only asks whether the save is still stored. */
export type Append = { writer: SaveWriter; commits: readonly Commit[] };

/** `attachments` holds one value per save, by its id. `entries` are free-standing. */
export type ShelfName = "attachments" | "entries";

/** Stands for a value that is unreadable or fails its checksum. */
export const DAMAGED = Symbol("damaged");

/** JSON text, or `undefined` for no value. */
export type StoredValue = string | undefined | typeof DAMAGED;

/** Small values, outside every history. */
export interface ValueStore {
  read(shelf: ShelfName, key: string): Promise<StoredValue>;
  /**
   * Stores `next`, synced, if the value is still `expected`, and says whether it was. A damaged value
   * is set aside first. Rejects with `not-found` for the attachment of a save that does not exist.
   */
  swap(
    shelf: ShelfName,
    key: string,
    expected: StoredValue,
    next: string | undefined,
  ): Promise<boolean>;
  /** Those of `entries`. */
  keys(): Promise<string[]>;
}

/**
 * Where saves are kept. A store knows records, commits and ownership, and nothing of any game.
 * In a read-only store every call that would change something rejects with `read-only`.
 */
export interface SaveStore {
  readonly values: ValueStore;
  /** Where it keeps its files, if it has any. */
  readonly folder?: string;

  ids(which: "present" | "deleted"): Promise<string[]>;
  /** Finds deleted saves too. Safe while another process writes, and changes nothing. */
  read(id: string, wanted: Wanted): Promise<StoredSave | undefined>;
  /** What is damaged outside any one save. */
  damage?(): Promise<string[]>;
  /** All or nothing. Rejects with `exists`, also for a deleted save's id, or with `no-space`. */
  create(id: string, save: NewSave): Promise<void>;
  /** Rejects with `not-found` or `held`. Changes no record before the first write. */
  acquire(id: string, claim: Claim): Promise<SaveWriter>;
  /**
   * Stores the commits of many saves with one sync. Resolves with the writers whose commits were
   * refused, and why; rejects if all may have failed. After either, a save's next write is a record.
   */
  append(batch: readonly Append[]): Promise<Map<SaveWriter, Error>>;
  /** The `holder` of the claim in force, if there is one. */
  holderOf(id: string): Promise<string | undefined>;
  /** Rejects with `not-found` unless the save is deleted. */
  undelete(id: string): Promise<void>;
  /** Destroys the saves deleted before that time, or only that one, with their attachments. */
  purge(deletedBefore: number, id?: string): Promise<string[]>;
  /** Rejects unless a save can be created and written now. */
  probe(): Promise<void>;
  close(): Promise<void>;
}
