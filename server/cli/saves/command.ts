import type { Command } from "commander";
import { type Reporter, reporting, wholeNumber } from "../../durable/cli/program.ts";
import { publicUrlOption, storeOptions } from "../options.ts";
import type { SavesOptions } from "./savesOptions.ts";

const reading = () => import("./reading.ts");
const transferring = () => import("./transferring.ts");
const ranking = () => import("./ranking.ts");
const changing = () => import("./changing.ts");

export function addSavesCommands(program: Command): void {
  const saves = program.command("saves").description("inspect, back up and roll back the saves");
  const add = (usage: string, description: string, load: () => Promise<Reporter<SavesOptions>>) => {
    const command = saves.command(usage).description(description);
    for (const option of storeOptions()) command.addOption(option);
    return reporting(command, load);
  };

  add("list", "list the games", async () => (await import("./listing.ts")).list).option(
    "--deleted",
    "list the deleted games instead",
  );
  add("show <id>", "show the save that Continue would open", async () => (await reading()).show);
  add("history <id>", "list a game's checkpoints", async () => (await reading()).history);
  add(
    "verify",
    "check every record; exit 1 if any is damaged",
    async () => (await reading()).verify,
  );
  add("backup <dir>", "copy the saves into a new folder", async () => (await reading()).backup);
  add(
    "copy",
    "copy the --saves folder into the --database",
    async () => (await import("./copy.ts")).copy,
  );

  add(
    "restore <id> <checkpoint>",
    'roll a game back to a checkpoint, or to "latest"',
    async () => (await changing()).restore,
  );
  add("delete <id>", "delete a game; it is kept 30 days", async () => (await changing()).remove);
  add("undelete <id>", "bring a deleted game back", async () => (await changing()).undelete);
  add(
    "prune",
    "show the games that nobody played; --yes deletes them",
    async () => (await import("./prune.ts")).prune,
  )
    .option("--older-than <days>", "only those last saved this long ago", wholeNumber(0, 36_500), 7)
    .option("--played-under <minutes>", "also those played for less", wholeNumber(1, 1_000_000))
    .option("--yes", "delete them; they are kept 30 days");
  add(
    "link <id>",
    "make a one-time link that claims each character",
    async () => (await changing()).link,
  ).addOption(publicUrlOption("the address that links start with, if no server is running"));

  add("ranking [day]", "show the daily Labyrinth's ranking", async () => (await ranking()).ranking);
  add(
    "unrank <day> <run>",
    "remove a run from a ranking, for good",
    async () => (await ranking()).unrank,
  );

  add("export <id>", "print a game as JSON", async () => (await transferring()).exportSave);
  add(
    "import <file>",
    "make a game from an export, or from a save of Ascent of the Mortal",
    async () => (await transferring()).importSave,
  ).addOption(publicUrlOption("the address that the link starts with, if no server is running"));

  saves.addHelpText(
    "after",
    `
Every command works while the server runs, and takes --saves <dir> or --database <url>, and --json.

Examples:
  ascent saves list
  ascent saves history 3f9c2a71d04be658
  ascent saves restore 3f9c2a71d04be658 12
  ascent saves prune --older-than 90 --played-under 5
  ascent saves backup /mnt/backups/ascent-monday`,
  );
}
