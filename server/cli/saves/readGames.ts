import { Catalog } from "../../access/catalog.ts";
import { type AscentSaves, openSaves } from "../../access/openSaves.ts";
import { requireOwnSaves } from "../../access/otherGames.ts";
import type { SavesOptions } from "./savesOptions.ts";

/** Changes no file, and so works beside a live server. The saves may be those of any game. */
export async function readSaves<Result>(
  options: SavesOptions,
  read: (saves: AscentSaves) => Promise<Result>,
): Promise<Result> {
  const saves = await openSaves(options, { readOnly: true });
  return read(saves).finally(() => saves.close());
}

/** Like `readSaves`, for Ascent's own. */
export function readGames<Result>(
  options: SavesOptions,
  read: (games: Catalog) => Promise<Result>,
): Promise<Result> {
  return readSaves(options, async (saves) => {
    await requireOwnSaves(saves);
    return read(new Catalog(saves));
  });
}
