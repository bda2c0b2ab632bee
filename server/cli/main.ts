import { Command } from "commander";
import { runProgram } from "../durable/cli/program.ts";
import { VERSION } from "../http/installation.ts";
import { addCrashtestCommand } from "./crashtest/command.ts";
import { addLoadtestCommand } from "./loadtest/command.ts";
import { addReplayCommand } from "./replay/command.ts";
import { addSavesCommands } from "./saves/command.ts";
import { addServeCommand } from "./serve/command.ts";

// These modules only declare commands. Each loads what it needs once it runs, so help is quick.
const program = new Command("ascent")
  .description("A co-op browser platformer whose server does not lose your game.")
  .version(VERSION)
  .showHelpAfterError("Add --help to see what is allowed.")
  .addHelpText(
    "after",
    `
Examples:
  ascent serve                    play on this computer
  ascent serve --host 0.0.0.0     play with friends on your network
  ascent saves list               see the saved games
  ascent saves backup ./backup    copy them, even while the server runs`,
  );

addServeCommand(program);
addSavesCommands(program);
addReplayCommand(program);
addLoadtestCommand(program);
addCrashtestCommand(program);

await runProgram(program);
