#!/usr/bin/env node
import { Command, InvalidArgumentError, Option } from "commander";
import type { StoreLocation } from "./location.ts";
import { notEmpty, type Reporter, reporting, runProgram, wholeNumber } from "./program.ts";

const program = new Command("ascent-durable")
  .description("Tools for the saves of any game. All of them work while its server runs.")
  .showHelpAfterError("Add --help to see what is allowed.")
  .addHelpText(
    "after",
    `
Examples:
  ascent-durable list --saves ./saves
  ascent-durable show x7Kp2mQaZ
  ascent-durable restore x7Kp2mQaZ 12
  ascent-durable crashtest build/table.js --bot build/bot.js`,
  );

function add(usage: string, description: string, load: () => Promise<Reporter<StoreLocation>>) {
  const command = program
    .command(usage)
    .description(description)
    .option("--saves <dir>", "the folder that holds the saves", notEmpty, "saves")
    // No parser: commander's complaint about a bad value would print the password in it.
    .addOption(
      new Option("--database <url>", "PostgreSQL, in place of the folder").env("ASCENT_DATABASE"),
    );
  return reporting(command, load);
}

const reading = () => import("./reading.ts");

add("list", "list the saves", async () => (await reading()).list).option(
  "--deleted",
  "list ended matches and deleted saves instead",
);
add(
  "show <id> [checkpoint]",
  "print a save, or one of its checkpoints, as a tree",
  async () => (await reading()).show,
).option("--all", "print long collections whole");
add("history <id>", "list a save's checkpoints", async () => (await reading()).history);
add(
  "restore <id> <checkpoint>",
  'roll a save back to a checkpoint, or to "latest"',
  async () => (await import("./restore.ts")).restore,
);
add("verify", "check every record; exit 1 if any is damaged", async () => (await reading()).verify);
add("backup <dir>", "copy the saves into a new folder", async () => (await reading()).backup);

function jsonObject(text: string): object {
  try {
    const value = JSON.parse(text);
    if (value?.constructor === Object) return value;
  } catch {}
  throw new InvalidArgumentError(`Give a JSON object, such as '{"mode":"duel"}'.`);
}

reporting(
  program
    .command("crashtest <module>")
    .description(
      "kill a server again and again while bots play your room, and check what comes back",
    )
    .option("--room <export>", "the room's class, if the module exports several", notEmpty)
    .option("--bot <module>", "its default export (room, random) makes one move", notEmpty)
    .option("--options <json>", "what each client joins with", jsonObject)
    .option("--clients <n>", "how many clients", wholeNumber(1, 100), 3)
    .option("--kills <n>", "how many kills", wholeNumber(1, 100_000), 20)
    .addOption(
      new Option("--signal <name>", "what kills it")
        .choices(["SIGKILL", "SIGTERM"])
        .default("SIGKILL"),
    )
    .option("--ignore <field...>", "fields that are meant to differ after a restart")
    .option("--seed <n>", "decides the bots' choices", wholeNumber(0, Number.MAX_SAFE_INTEGER), 1)
    .addHelpText(
      "after",
      `
It starts a server of its own, on this computer only, with saves in a temporary folder.
Exits 1 if anything was lost. For TypeScript modules, set NODE_OPTIONS="--import tsx".`,
    ),
  async () => (await import("./crashtest/run.ts")).crashtest,
);

await runProgram(program);
