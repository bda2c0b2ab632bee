import type { Command } from "commander";
import { reporting } from "../../durable/cli/program.ts";

export function addReplayCommand(program: Command): void {
  const command = program
    .command("replay <file>")
    .description("play the last minute of a room whose rules threw, and show the throw")
    .addHelpText(
      "after",
      `
The server leaves these files in the folder breakdowns, among its saves. Exits 1 if the rules throw,
and 0 if they no longer do.

Example:
  ascent replay saves/breakdowns/2027-01-31T18-04-05.120Z-3f9c2a71d04be658.json`,
    );
  reporting(command, async () => (await import("./run.ts")).replay);
}
