import { openSaves } from "../../access/openSaves.ts";
import { copyStore } from "../../durable/storage.ts";
import type { Report, SavesOptions } from "./command.ts";
import { readSaves } from "./readGames.ts";
import { linesOf } from "./reading.ts";
import { countOf } from "./text.ts";

/** Overwrites nothing and leaves the folder as it is, so it is safe to run again. */
export async function copy(options: SavesOptions): Promise<Report> {
  if (options.database === undefined) throw new Error("Say where to copy to with --database.");
  const { saves, skipped } = await readSaves({ saves: options.saves }, async (source) => {
    const target = await openSaves(options);
    return copyStore(source.store, target.store).finally(() => target.close());
  });
  const copied = `Copied ${countOf(saves, "game")} into the database.`;
  return {
    json: { saves, skipped },
    text: [...linesOf(skipped).map((line) => `Left out ${line}`), copied].join("\n"),
  };
}
