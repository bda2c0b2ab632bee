import { type FileStoreOptions, openFileStore } from "../files/openFileStore.ts";
import { openPostgresStore, type PostgresStoreOptions } from "../postgres/openPostgresStore.ts";
import type { SaveStore } from "../store/store.ts";

/** Where the saves are kept, as a command line gives it. */
export interface StoreLocation {
  saves: string;
  /** The URL of a PostgreSQL database, which takes the place of the folder. */
  database?: string;
}

export function openStoreAt(
  { saves, database }: StoreLocation,
  options: FileStoreOptions & PostgresStoreOptions,
): Promise<SaveStore> {
  return database === undefined
    ? openFileStore(saves, options)
    : openPostgresStore(database, options);
}
