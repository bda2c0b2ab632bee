import { Command } from "commander";
import { vi } from "vitest";
import { addSavesCommands } from "../../server/cli/saves/command.ts";

/** `ascent saves …` inside this process, which spares a start-up. Gives what it printed. */
export async function savesCommand({ saves }: { saves: string }, ...words: string[]) {
  const program = new Command();
  addSavesCommands(program);
  const print = vi.spyOn(console, "log").mockImplementation(() => {});
  try {
    await program.parseAsync(["saves", ...words, "--saves", saves], { from: "user" });
    return print.mock.calls.join("\n");
  } finally {
    print.mockRestore();
  }
}

export const savesJson = async (where: { saves: string }, ...words: string[]) =>
  JSON.parse(await savesCommand(where, ...words, "--json"));
