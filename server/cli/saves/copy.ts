import { openSaves } from "../../access/openSaves.ts";
import type { Report } from "../../durable/cli/program.ts";
import { copyText } from "../../durable/cli/storeReports.ts";
import { copyStore } from "../../durable/storage.ts";
import { withProgress } from "./progressBar.ts";
import { readSaves } from "./readGames.ts";
import type { SavesOptions } from "./savesOptions.ts";

/** Overwrites nothing and leaves the folder as it is, so it is safe to run again. */
export async function copy(options: SavesOptions): Promise<Report> {
  if (options.database === undefined) throw new Error("Say where to copy to with --database.");
  const copied = await readSaves({ saves: options.saves }, async (source) => {
    const target = await openSaves(options);
    return withProgress("Copying", (progress) =>
      copyStore(source.store, target.store, progress),
    ).finally(() => target.close());
  });
  return { json: copied, text: copyText(copied, "into the database") };
}
