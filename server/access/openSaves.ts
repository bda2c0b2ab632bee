import { type Logger, openFileStore, Saves, type SavesOptions } from "../durable/index.ts";
import { ascentSave } from "../game/save.ts";

/** Where the saves are kept, as the command line gives it. */
export interface StoreOptions {
  saves: string;
}

export interface OpenOptions
  extends Pick<SavesOptions<unknown, unknown, unknown>, "onCommit" | "onFailure"> {
  /** Works beside a live server. Otherwise the store is ours alone, or this rejects with `held`. */
  readOnly?: boolean;
  logger?: Logger;
}

export type AscentSaves = Awaited<ReturnType<typeof openSaves>>;

/** The one way to the store, for the server and for every `saves` command. */
export async function openSaves(where: StoreOptions, { readOnly, ...observers }: OpenOptions = {}) {
  const store = await openFileStore(where.saves, { readOnly, logger: observers.logger });
  return new Saves({ store, definition: ascentSave, ...observers });
}
