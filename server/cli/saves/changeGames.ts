import type { ErrorBody } from "../../../shared/protocol/http.ts";
import { Games } from "../../access/games.ts";
import { openSaves } from "../../access/openSaves.ts";
import { requireOwnSaves } from "../../access/otherGames.ts";
import { Players } from "../../access/players.ts";
import { becomeFolderOwner } from "../../durable/cli/folderOwner.ts";
import { isSaveError } from "../../durable/index.ts";
import { askServer } from "../../http/control.ts";
import { HOST_CHANGES, type HostChangeName, type HostResult } from "../../http/hostChanges.ts";
import { DEFAULT_OPTIONS } from "../../http/options.ts";
import type { SavesOptions } from "./savesOptions.ts";

/** Makes the change here, or has the server that holds the saves make it. */
export async function changeGames<Name extends HostChangeName>(
  options: SavesOptions,
  name: Name,
  input: object,
): Promise<HostResult<Name>> {
  becomeFolderOwner(options);
  const saves = await openSaves(options, { asksForHandover: true }).catch((error) => {
    if (isSaveError(error, "held")) return error;
    throw error;
  });
  if (saves instanceof Error) return throughServer(options, name, input, saves.message);

  const games = new Games(saves);
  const { host, port, slots } = DEFAULT_OPTIONS;
  const linkOrigin = options.publicUrl ?? `http://${host}:${port}`;
  const context = { games, players: new Players(games, slots), linkOrigin };
  try {
    await requireOwnSaves(saves);
    return (await HOST_CHANGES[name](context, input)) as HostResult<Name>;
  } finally {
    await saves.close();
  }
}

async function throughServer<Result>(
  { saves }: SavesOptions,
  name: HostChangeName,
  input: object,
  whyHeld: string,
): Promise<Result> {
  const { ok, body } = await askServer(saves, name, input).catch(() => {
    throw new Error(`${whyHeld} It did not answer, though it may yet make the change.`);
  });
  if (!ok) throw new Error((body as ErrorBody).error);
  return body as Result;
}
