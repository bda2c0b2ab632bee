import { type Command, InvalidArgumentError } from "commander";
import { messageOf } from "../errors.ts";

/** What a command found or did, for a program and for a person. */
export interface Report {
  json: unknown;
  text: string;
  /** Goes to stderr, and makes the exit code 1. */
  failure?: string;
}

/** One that prints as it goes has no report. */
export type Reporter<Options> = (
  options: Options,
  ...words: string[]
) => Promise<Report | undefined>;

/** Makes a command print a report. Its code is loaded only when it runs, so that help is quick. */
export function reporting<Options>(
  command: Command,
  load: () => Promise<Reporter<Options>>,
): Command {
  return command
    .allowExcessArguments(false)
    .option("--json", "print one JSON value")
    .action(async () => {
      const options = command.opts();
      const report = await (await load())(options as Options, ...command.args);
      if (!report) return;
      const { json, text, failure } = report;
      console.log(options.json ? JSON.stringify(json, null, 2) : text);
      if (failure) throw new Error(failure);
    });
}

export async function runProgram(program: Command): Promise<void> {
  // A reader that has seen enough, such as `head`, closes the pipe. That is no reason to stop.
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code !== "EPIPE") throw error;
  });
  try {
    await program.parseAsync();
  } catch (error) {
    console.error(`error: ${messageOf(error)}`);
    process.exitCode = 1;
  }
}

export const wholeNumber = (min: number, max: number) => (text: string) => {
  if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
  throw new InvalidArgumentError(`Give a whole number from ${min} to ${max}.`);
};

export function notEmpty(text: string): string {
  if (text.trim() === "") throw new InvalidArgumentError("It cannot be empty.");
  return text;
}
