import { InvalidArgumentError, Option } from "commander";
import { notEmpty, wholeNumber } from "../durable/cli/program.ts";
import { DEFAULT_OPTIONS } from "../http/options.ts";

/** An option that can also be set in the environment: `--public-url` as ASCENT_PUBLIC_URL. */
export function option(flags: string, description: string): Option {
  const declared = new Option(flags, description);
  return declared.env(`ASCENT_${declared.name().toUpperCase().replaceAll("-", "_")}`);
}

/** Takes a value, so that ASCENT_DEBUG=false means off. Commander would read any value as on. */
export function switchOption(name: string, description: string): Option {
  return option(`${name} [true|false]`, description)
    .preset("true")
    .argParser((text) => {
      if (/^(true|1|false|0|)$/i.test(text)) return /^(true|1)$/i.test(text);
      throw new InvalidArgumentError("Give true or false.");
    });
}

export function origin(text: string): string {
  const url = URL.parse(text);
  if (url && /^https?:$/.test(url.protocol) && url.href === `${url.origin}/`) return url.origin;
  throw new InvalidArgumentError("Give an address with no path, such as https://ascent.example.");
}

export const publicUrlOption = (description: string): Option =>
  option("--public-url <url>", description).argParser(origin);

/** Where the saves are: the same for `serve` and for every `saves` command. */
export const storeOptions = (): Option[] => [
  option("--saves <dir>", "the folder that holds the saves")
    .default(DEFAULT_OPTIONS.saves)
    .argParser(notEmpty),
  // No parser: commander's complaint about a bad value would print the password in it.
  option("--database <url>", "keep the saves in PostgreSQL, in place of the folder"),
];

export const seedOption = (description: string): Option =>
  option("--seed <n>", description).default(1).argParser(wholeNumber(0, Number.MAX_SAFE_INTEGER));
