import { createReadStream } from "node:fs";
import { requireGame } from "../../access/catalog.ts";
import type { Report } from "../../durable/cli/program.ts";
import { exportGame, receiveSaveFile } from "../../import/transfer.ts";
import { changeGames } from "./changeGames.ts";
import { readGames } from "./readGames.ts";
import type { SavesOptions } from "./savesOptions.ts";

export const exportSave = (options: SavesOptions, id = ""): Promise<Report> =>
  readGames(options, async (games) => {
    const json = await exportGame(games, id, (await requireGame(games, id)).roster);
    return { json, text: JSON.stringify(json, null, 2) };
  });

export async function importSave(options: SavesOptions, path = ""): Promise<Report> {
  const stream = createReadStream(path);
  const bytes = await receiveSaveFile(stream).catch((error: Error) => {
    stream.destroy();
    throw new Error(`${JSON.stringify(path)} cannot be imported. ${error.message}`);
  });
  const json = await changeGames(options, "import", { base64: bytes.toString("base64") });
  const text = [
    `Imported as ${json.id}.`,
    ...json.notes.map((note) => `- ${note}`),
    `Open this link to make the game yours. It works once: ${json.link}`,
    `For the other characters, or a new link: ascent saves link ${json.id}`,
  ];
  return { json, text: text.join("\n") };
}
