/** The one rolling record. Records of every other kind are checkpoints, and make up the history. */
export const AUTOSAVE = "autosave";
/** The game as it was just before a restore or a replacement. */
export const UNDO = "undo";
/** Each player's newest checkpoint of this kind outlives the others. */
export const MANUAL = "manual";

/** What a record is for, as the history shows it. */
export type RecordLabel = {
  kind: string;
  place?: string;
  /** The player who caused it. */
  by?: string;
};

export type RecordHeader<Summary = unknown> = RecordLabel & {
  /** Rises with every record of a save, and is a checkpoint's id. Clocks decide nothing. */
  sequence: number;
  format: number;
  /** Milliseconds since 1970. */
  savedAt: number;
  /** The sequence of the checkpoint whose place in the history this one takes. */
  replaces?: number;
  summary: Summary | null;
};

/** `json` is the document, stringified once by the engine and stored as it is. */
export type SaveRecord = { readonly header: RecordHeader; readonly json: string };

/** The first of a save's records, or a checkpoint's sequence. */
export type WantedRecord = "newest" | number;

export type StoredSave<Item> = {
  /** Good records, newest first: the autosave if it is the newest, then the retained checkpoints. */
  records: Item[];
  /** One line for each record that failed its checksum. */
  damage: string[];
  deletedAt?: number;
};

/** The right to write one save. Its caller makes one call at a time. */
export interface SaveWriter {
  /** The newest good record when the save was acquired. The engine frees it after a write. */
  newest: SaveRecord | undefined;
  readonly damage: readonly string[];
  /** For a store that can read what is not yet synced: makes `newest` survive a power cut. */
  syncNewest?(): Promise<void>;
  /**
   * Resolves once the record would survive a power cut. A failure harms no earlier record.
   * Rejects with `ownership-lost` if the save has passed to someone else.
   */
  write(record: SaveRecord): Promise<void>;
  /** Marks the save deleted. Nothing may be written after this. */
  delete(deletedAt: number): Promise<void>;
  /** Never rejects. */
  release(): Promise<void>;
}

export type Claim = {
  /** Where the holder can be reached: the id of the save's room. */
  holder: string;
  /** Called if the store learns, other than through a write, that the save has passed on. */
  onLost(): void;
  /** Called while the store cannot confirm that the save is still ours, and once it can again. */
  onDoubt?(isInDoubt: boolean): void;
  /** Called while another process is asking for the save to be written and released. */
  onWanted?(): void;
};

/** Small JSON values by key. `undefined` is no value. A damaged one rejects with `damaged`. */
export interface Shelf<Value = unknown> {
  read(key: string): Promise<Value | undefined>;
  /** Atomic and synced. `change` may run more than once; if it throws, nothing changes. */
  update(
    key: string,
    change: (current: Value | undefined) => Value | undefined,
  ): Promise<Value | undefined>;
  /** Synced. Replaces a damaged value too. */
  write(key: string, value: Value): Promise<void>;
}

export type NewSave = {
  /** Newest first, and at least one. */
  records: readonly SaveRecord[];
  attachment?: unknown;
  deletedAt?: number;
};

/**
 * Where saves are kept. A store knows records and ownership, and nothing of what a record holds.
 * In a read-only store every call that would change something rejects with `read-only`.
 */
export interface SaveStore {
  readonly readOnly: boolean;
  /** One value per save, outside its history. Writing rejects with `not-found` if there is no save. */
  readonly attachments: Shelf;
  /** Free-standing values. */
  readonly entries: Shelf & { keys(): Promise<string[]> };

  ids(which: "present" | "deleted"): Promise<string[]>;
  /** Like `read`, for callers that need no document. */
  inspect(id: string): Promise<StoredSave<{ header: RecordHeader }> | undefined>;
  /**
   * Finds deleted saves too. Safe while another process writes, and changes nothing.
   * With `wanted`, a store may leave the `json` of the other records empty.
   */
  read(id: string, wanted?: WantedRecord): Promise<StoredSave<SaveRecord> | undefined>;
  /** All or nothing. Rejects with `exists`, also for the id of a deleted save. */
  create(id: string, save: NewSave): Promise<void>;
  /** Rejects with `not-found` or `held`. Changes no record before the first write. */
  acquire(id: string, claim: Claim): Promise<SaveWriter>;
  /** The `holder` of the claim in force, if there is one. */
  holderOf(id: string): Promise<string | undefined>;
  /** Rejects with `not-found` unless the save is deleted. */
  undelete(id: string): Promise<void>;
  /** Destroys the saves deleted before that time, with their attachments. Returns their ids. */
  purge(deletedBefore: number): Promise<string[]>;
  /** Rejects unless a write can be made now. */
  probe(): Promise<void>;
  close(): Promise<void>;
}
