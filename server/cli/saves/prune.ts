import type { Catalog, StoredGame } from "../../access/catalog.ts";
import { problemOf } from "../../access/listings.ts";
import { ownersOfEmptyLists } from "../../access/players.ts";
import { isUnplayed } from "../../access/unplayed.ts";
import type { Report } from "../../durable/cli/program.ts";
import { countOf } from "../../durable/cli/text.ts";
import { changeGames } from "./changeGames.ts";
import { type HostListing, hostListingOf, tableOf } from "./listing.ts";
import { withProgress } from "./progressBar.ts";
import { readGames } from "./readGames.ts";
import type { SavesOptions } from "./savesOptions.ts";

const DAY_MS = 86_400_000;
/** As many as a live server deletes well within the time that it has to answer. */
const BATCH = 250;

export interface PruneOptions extends SavesOptions {
  olderThan?: number;
  playedUnder?: number;
  yes?: boolean;
}

function choose(games: Catalog, { olderThan = 0, playedUnder }: PruneOptions) {
  const savedBefore = Date.now() - olderThan * DAY_MS;
  const ifChosen = async (game: StoredGame) => {
    const listing = hostListingOf(game);
    // Nothing says how much a damaged game was played.
    if (problemOf(game) || listing.savedAt > savedBefore) return undefined;
    const isBrief = playedUnder !== undefined && listing.playSeconds < playedUnder * 60;
    return isBrief || (await isUnplayed(games.saves, game)) ? listing : undefined;
  };
  return withProgress("Reading", async (progress) => {
    const chosen: HostListing[] = [];
    for await (const listing of games.scan(ifChosen, progress)) chosen.push(listing);
    return chosen;
  });
}

export async function prune(options: PruneOptions): Promise<Report> {
  const chosen = await readGames(options, (games) => choose(games, options));
  const shown = (games: HostListing[]) => (games.length > 0 ? `${tableOf(games)}\n\n` : "");
  if (!options.yes) {
    const next = chosen.length > 0 ? " Add --yes to do it." : "";
    const text = `${shown(chosen)}This would delete ${countOf(chosen.length, "game")}.${next}`;
    return { json: { deleted: false, games: chosen }, text };
  }

  const deleted = new Set<string>();
  await withProgress("Deleting", async ({ onProgress }) => {
    for (let start = 0; start < chosen.length; start += BATCH) {
      const games = chosen.slice(start, start + BATCH).map(({ id, savedAt }) => ({ id, savedAt }));
      for (const id of await changeGames(options, "prune", { games })) deleted.add(id);
      onProgress?.(start + games.length, chosen.length);
    }
  });
  const players = await readGames(options, ({ saves }) => ownersOfEmptyLists(saves));
  while (players.length > 0) {
    await changeGames(options, "tidyLists", { players: players.splice(0, BATCH) });
  }

  const games = chosen.filter(({ id }) => deleted.has(id));
  const undo = games.length > 0 ? " For 30 days, `ascent saves undelete ID` brings one back." : "";
  const text = `${shown(games)}Deleted ${countOf(games.length, "game")}.${undo}`;
  return { json: { deleted: true, games }, text };
}
