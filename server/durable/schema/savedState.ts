// The form in which a schema state is stored. It is plain JSON, and reading it needs no game code.
import type { CollectionKind } from "../colyseusInternals.ts";

/**
 * A table by number, as `table[page][slot]`. No object in it has many keys, because listing the
 * keys of a huge one would hold the event loop.
 */
export type Paged<Value> = Record<number, Record<number, Value>>;

export const PAGE_SIZE = 256;

export function* unpage<Value>(table: Paged<Value>): Generator<[number, Value]> {
  for (const [page, slots] of Object.entries(table)) {
    for (const [slot, value] of Object.entries(slots)) {
      yield [Number(page) * PAGE_SIZE + Number(slot), value];
    }
  }
}

/** The key under which an instance keeps the values of fields that its class no longer has. */
export const RETIRED = "@retired";

/** An instance: its class's name, and its fields by name, synchronised or not. */
export type SavedInstance = { "@type": string; [field: string]: unknown };
export type SavedArray = { "@kind": "array"; items: unknown[] };
export type SavedEntries = {
  "@kind": Exclude<CollectionKind, "array">;
  /** The index on the wire of the next entry to be added. */
  next: number;
  /** In the order of iteration. Only a map's entries have keys. */
  entries: Paged<[wireIndex: number, value: unknown, key?: string]>;
};
export type SavedStructure = SavedInstance | SavedArray | SavedEntries;

export type SavedType = { fields: string[]; parent?: string };

export type SavedView = {
  iterable: boolean;
  /** Whether it has ever lost sight of a field of the state's root. */
  lostRoot: boolean;
  /** What it sees of each structure, by id: see `sightOf`. */
  sights: Paged<number>;
};

export type SavedState = {
  /** How many of the game's migrations it has been through. */
  version: number;
  /** A fingerprint of the schema as clients were told it. */
  wire: string;
  /** Two saves with the same lineage mean the same thing by the same id. */
  lineage: string;
  nextId: number;
  types: Record<string, SavedType>;
  /** Every structure, by its id on the wire. The state itself is 0. */
  structures: Paged<SavedStructure>;
  serverOnly: unknown;
  views: Record<number, SavedView>;
  viewers: [sessionId: string, view: number][];
};
