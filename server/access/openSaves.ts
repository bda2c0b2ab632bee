import {
  type Logger,
  openFileStore,
  openPostgresStore,
  Saves,
  type SavesOptions,
} from "../durable/storage.ts";
import { ascentSave } from "../game/save.ts";

/** Where the saves are kept, as the command line gives it. */
export interface StoreOptions {
  saves: string;
  /** The URL of a PostgreSQL database, which takes the place of the folder. */
  database?: string;
}

export interface OpenOptions
  extends Pick<SavesOptions<unknown, unknown, unknown>, "onCommit" | "onFailure"> {
  /** Works beside a live server. Otherwise the store is ours alone, or this rejects with `held`. */
  readOnly?: boolean;
  /** In a database, has a game that is in play closed in order to change it. */
  asksForHandover?: boolean;
  logger?: Logger;
}

export type AscentSaves = Awaited<ReturnType<typeof openSaves>>;

/** The one way to the store, for the server and for every `saves` command. */
export async function openSaves(where: StoreOptions, options: OpenOptions = {}) {
  const { readOnly, asksForHandover, ...observers } = options;
  const { logger } = observers;
  const store =
    where.database === undefined
      ? await openFileStore(where.saves, { readOnly, logger })
      : await openPostgresStore(where.database, { readOnly, asksForHandover, logger });
  return new Saves({ store, definition: ascentSave, ...observers });
}
