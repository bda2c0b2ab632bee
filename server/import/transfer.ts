// Export and import against the store, for the API and the command line alike.
import type { Readable } from "node:stream";
import readAtMost from "raw-body";
import type { ImportResult } from "../../shared/protocol/http.ts";
import { LIMITS } from "../../shared/protocol/limits.ts";
import type { Access } from "../access/access.ts";
import type { Catalog } from "../access/catalog.ts";
import { createGame } from "../access/createGame.ts";
import { distinctName } from "../access/distinctName.ts";
import { issueClaimLinks } from "../access/links.ts";
import type { Receipt } from "../access/receipts.ts";
import { Refusal } from "../access/refusal.ts";
import { partyOf, type Roster } from "../access/roster.ts";
import { exportFileOf } from "./exportFile.ts";
import { readAside } from "./readAside.ts";

/** Stops reading at the limit, or before the first byte if `length` is already past it. */
export function receiveSaveFile(stream: Readable, length?: string): Promise<Buffer> {
  return readAtMost(stream, { length, limit: LIMITS.importBytes }).catch((error) => {
    if (error.type !== "entity.too.large") throw error;
    const megabytes = LIMITS.importBytes / 2 ** 20;
    throw new Refusal("too_large", `The file is too large: the limit is ${megabytes} MB.`);
  });
}

/** The importer takes the owner's character. All the others wait to be claimed. */
export async function importGame(
  access: Access,
  bytes: Uint8Array,
  importer?: { player: string; name?: string; receipt?: Receipt },
): Promise<ImportResult> {
  const { name, npcsCanBeHurt, members, document, notes } = await readAside(bytes, importer?.name);
  const [owner, ...others] = members;
  const held = importer && (await access.players.holdingsOf(importer.player));
  const takenNames = [...(held?.slots ?? []), ...(held?.invited ?? [])].flatMap(
    (game) => game?.roster?.name ?? [],
  );
  const { id } = await createGame(access, {
    name: name && distinctName(name, takenNames),
    // A copy must not pass for the game that the player was in the middle of.
    activate: false,
    receipt: importer?.receipt,
    document,
    npcsCanBeHurt,
    members: [{ ...owner, player: importer?.player }, ...others],
  });
  return { id, notes };
}

/** The game is nobody's until `link` is opened. */
export async function importUnclaimed(access: Access, bytes: Uint8Array, linkOrigin: string) {
  const { id, notes } = await importGame(access, bytes);
  const [owner] = await issueClaimLinks(access.games, id, linkOrigin);
  return { id, link: owner?.link, notes };
}

/** The save that Continue would open. */
export async function exportGame(games: Catalog, id: string, roster: Roster | undefined) {
  const { document } = await games.saves.read(id);
  return exportFileOf(document, roster && { name: roster.name, ...partyOf(roster) });
}
