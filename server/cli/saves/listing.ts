import { once } from "node:events";
import type { Catalog, StoredGame } from "../../access/catalog.ts";
import { listingOf, problemOf } from "../../access/listings.ts";
import { table, timeOf } from "../../durable/cli/text.ts";
import { messageOf } from "../../durable/errors.ts";
import { ascentSave } from "../../game/save.ts";
import { clearProgress, withProgress } from "./progressBar.ts";
import { readGames } from "./readGames.ts";
import type { SavesOptions } from "./savesOptions.ts";

/** Games are sorted and printed so many at a time, which is all of them on most servers. */
const PAGE_LENGTH = 1000;

export type HostListing = ReturnType<typeof hostListingOf>;

/** Level and score are the owner's. */
export function hostListingOf(game: StoredGame) {
  const { owned: _owned, offered: _offered, ...listing } = listingOf(game, game.roster?.ownerId);
  return { ...listing, damage: game.info.damage, deletedAt: game.info.deletedAt };
}

export const tableOf = (games: HostListing[]): string =>
  table(
    ["ID", "NAME", "LEVEL", "STATUS", "SAVED", "PARTY"],
    games.map(({ id, name, level, status, savedAt, party }) => [
      id,
      name,
      status === "damaged" ? "-" : level,
      status,
      timeOf(savedAt),
      party.join(", "),
    ]),
  );

/** A checksum shows only that a record is as it was written, so each game is also rebuilt. */
async function triedListingOf({ saves }: Catalog, game: StoredGame): Promise<HostListing> {
  const listing = hostListingOf(game);
  if (problemOf(game) || game.info.deletedAt !== undefined) return listing;
  try {
    const live = ascentSave.restore((await saves.read(listing.id)).document);
    for (const id of live.characterIds()) live.admit(id);
    return listing;
  } catch (error) {
    return { ...listing, status: "damaged", problem: `It cannot be opened: ${messageOf(error)}` };
  }
}

/** Prints as it reads, and so has no report to give. */
export const list = (options: SavesOptions): Promise<undefined> =>
  readGames(options, (games) =>
    withProgress("Reading", async (progress) => {
      let [page, printed] = [[] as HostListing[], 0];
      const print = async (text: string) => {
        clearProgress();
        console.log(text);
        if (process.stdout.writableNeedDrain) await once(process.stdout, "drain").catch(() => {});
      };
      const printPage = async () => {
        page.sort((one, other) => other.savedAt - one.savedAt);
        await print(options.json ? jsonOf(page, printed) : textOf(page, printed));
        [page, printed] = [[], printed + page.length];
      };

      const tried = (game: StoredGame) => triedListingOf(games, game);
      for await (const listing of games.scan(tried, { deleted: options.deleted, ...progress })) {
        if (page.push(listing) === PAGE_LENGTH) await printPage();
      }
      if (page.length > 0) await printPage();
      if (options.json) await print(printed > 0 ? "]" : "[]");
      else if (printed === 0) await print("There are no such games.");
      return undefined;
    }),
  );

const jsonOf = (page: HostListing[], printed: number) =>
  `${printed === 0 ? "[" : ","}\n${page.map((game) => JSON.stringify(game)).join(",\n")}`;

const textOf = (page: HostListing[], printed: number) =>
  printed === 0 ? tableOf(page) : tableOf(page).replace(/.*\n/, "");
