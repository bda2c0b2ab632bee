import type { Command } from "commander";
import { notEmpty, wholeNumber } from "../../durable/cli/program.ts";
import { option, seedOption, switchOption } from "../options.ts";
import type { CrashtestOptions } from "./run.ts";

export function addCrashtestCommand(program: Command): void {
  program
    .command("crashtest")
    .description("kill a real server again and again while bots play, and check what comes back")
    .addOption(
      option("--kills <n>", "how many times").default(20).argParser(wholeNumber(1, 100_000)),
    )
    .addOption(
      option("--saves <dir>", "a folder on the disk to test; what it holds is not touched")
        .default(".")
        .argParser(notEmpty),
    )
    .addOption(seedOption("decides the bots' choices and the moments of the kills"))
    .addOption(switchOption("--json", "print the report as JSON"))
    .addHelpText(
      "after",
      `
It starts servers of its own, on this computer only, in a scratch folder that it removes
afterwards. Exits 1 if a promise was broken.

Example:
  ascent crashtest --kills 200 --saves /var/lib/ascent`,
    )
    .action(async (options: CrashtestOptions) => (await import("./run.ts")).crashtest(options));
}
