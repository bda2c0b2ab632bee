import { requireGame } from "../../access/catalog.ts";
import { checkpointOf, listingOf } from "../../access/listings.ts";
import { publicMembersOf } from "../../access/roster.ts";
import type { Report } from "../../durable/cli/program.ts";
import { backupReport, verifyReport } from "../../durable/cli/storeReports.ts";
import { countOf, table, timeOf } from "../../durable/cli/text.ts";
import { hostListingOf } from "./listing.ts";
import { withProgress } from "./progressBar.ts";
import { readGames, readSaves } from "./readGames.ts";
import type { SavesOptions } from "./savesOptions.ts";

export const show = (options: SavesOptions, id = ""): Promise<Report> =>
  readGames(options, async (games) => {
    const game = await requireGame(games, id);
    const { header, document } = await games.saves.read(id);
    const listing = hostListingOf({ ...game, info: { ...game.info, newest: header } });
    const members = game.roster ? publicMembersOf(game.roster) : [];
    const rows = members.map((member) => {
      const { levelName, score } = listingOf(game, member.id);
      return [member.name, member.owner ? "owner" : "member", levelName, String(score)];
    });
    const played = countOf(Math.round(listing.playSeconds / 60), "minute");
    const text = [
      `${listing.name} (${id}): ${listing.status}`,
      ...listing.damage,
      `${listing.difficulty}, played for ${played}${listing.completed ? ", completed" : ""}`,
      `Saved ${timeOf(header.savedAt)} (${header.kind})`,
      "",
      table(["CHARACTER", "ROLE", "LEVEL", "SCORE"], rows),
      "",
      "Add --json to see the whole save.",
    ].join("\n");
    return { json: { ...listing, members, kind: header.kind, ...document }, text };
  });

export const history = (options: SavesOptions, id = ""): Promise<Report> =>
  readGames(options, async (games) => {
    const { roster, info } = await requireGame(games, id);
    // Reading such a save fails with the reason, where its history would only look empty.
    if (!info.newest || info.isNewerFormat) await games.saves.read(id);
    const json = (await games.saves.history(id)).map((header) => checkpointOf(header, roster));
    const rows = json.map((one) => [
      one.id,
      one.kind,
      one.place,
      one.by ?? "-",
      timeOf(one.savedAt),
    ]);
    return { json, text: table(["CHECKPOINT", "KIND", "PLACE", "BY", "SAVED"], rows) };
  });

export const verify = (options: SavesOptions): Promise<Report> =>
  readSaves(options, async (all) =>
    verifyReport(await withProgress("Checking", (progress) => all.verify(progress))),
  );

export const backup = (options: SavesOptions, folder = ""): Promise<Report> =>
  readSaves(options, async (all) =>
    backupReport(await withProgress("Copying", (progress) => all.backup(folder, progress)), folder),
  );
