import { availableParallelism } from "node:os";
import type { Command } from "commander";
import { wholeNumber } from "../../durable/cli/program.ts";
import { option, origin, seedOption, switchOption } from "../options.ts";
import type { LoadtestOptions } from "./run.ts";

const count = (flags: string, description: string, usual: number, max: number) =>
  option(flags, description).default(usual).argParser(wholeNumber(1, max));

export function addLoadtestCommand(program: Command): void {
  program
    .command("loadtest")
    .description("have bots play on a running server, and report how it held up")
    .addOption(
      option("--url <url>", "the server, such as http://127.0.0.1:2567")
        .argParser(origin)
        .makeOptionMandatory(),
    )
    .addOption(count("--bots <n>", "how many; they play in parties of four", 40, 20_000))
    .addOption(count("--seconds <s>", "how long they play once all have joined", 30, 86_400))
    .addOption(count("--joins-per-second <n>", "how fast they arrive, at most", 100, 10_000))
    .addOption(
      count("--threads <n>", "at most this many", Math.max(1, availableParallelism() - 1), 256),
    )
    .addOption(seedOption("decides the bots' choices"))
    .addOption(switchOption("--json", "print the report as JSON"))
    .addHelpText(
      "after",
      `
Bots make their own games and delete them afterwards. Exits 1 if there was any error.

Example:
  ascent loadtest --url http://127.0.0.1:2567 --bots 200 --seconds 30`,
    )
    .action(async (options: LoadtestOptions) => (await import("./run.ts")).loadtest(options));
}
