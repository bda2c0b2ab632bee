import { Catalog } from "../../access/catalog.ts";
import { openSaves } from "../../access/openSaves.ts";
import type { SavesOptions } from "./command.ts";

/** Changes no file, and so works beside a live server. */
export async function readGames<Result>(
  options: SavesOptions,
  read: (games: Catalog) => Promise<Result>,
): Promise<Result> {
  const saves = await openSaves(options, { readOnly: true });
  return read(new Catalog(saves)).finally(() => saves.close());
}
