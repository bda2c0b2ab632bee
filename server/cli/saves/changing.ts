import type { Report } from "../../durable/cli/program.ts";
import { table } from "../../durable/cli/text.ts";
import { isOnlyThisComputer } from "../../http/addresses.ts";
import type { HostChangeName } from "../../http/hostChanges.ts";
import { changeGames } from "./changeGames.ts";
import { readGames } from "./readGames.ts";
import type { SavesOptions } from "./savesOptions.ts";

const ONLY_THIS_COMPUTER =
  "Only this computer can open them, unless the server runs with --host 0.0.0.0 or --public-url.";

/** Looks before it opens the saves for writing, which would create a mistyped folder. */
async function changeGame<Name extends HostChangeName>(
  options: SavesOptions,
  name: Name,
  input: { id: string; checkpoint?: string },
) {
  await readGames(options, (games) => games.saves.describe(input.id));
  return changeGames(options, name, input);
}

export async function restore(options: SavesOptions, id = "", checkpoint = ""): Promise<Report> {
  const json = await changeGame(options, "restore", { id, checkpoint });
  const undo = `To undo this: ascent saves restore ${id} ${json.undo}`;
  return { json, text: [`Restored checkpoint ${checkpoint}.`, ...json.notes, undo].join("\n") };
}

export async function remove(options: SavesOptions, id = ""): Promise<Report> {
  const json = await changeGame(options, "delete", { id });
  return { json, text: `Deleted. To undo this within 30 days: ascent saves undelete ${id}` };
}

export async function undelete(options: SavesOptions, id = ""): Promise<Report> {
  return { json: await changeGame(options, "undelete", { id }), text: `Save ${id} is back.` };
}

export async function link(options: SavesOptions, id = ""): Promise<Report> {
  const json = await changeGame(options, "link", { id });
  const rows = json.map(({ name, owner, link }) => [name, owner ? "owner" : "member", link]);
  const caution = "Each link works once, and gives its character to whoever opens it.";
  const lines = [table(["CHARACTER", "ROLE", "LINK"], rows), "", caution];
  if (json.some(({ link }) => isOnlyThisComputer(link))) lines.push(ONLY_THIS_COMPUTER);
  return { json, text: lines.join("\n") };
}
