import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** The path in that variable, or else the first of `programs`, named as in Debian, on the PATH. */
export function findBrowser(variable: string, programs: string[]): string {
  const { [variable]: given, PATH = "" } = process.env;
  const onPath = programs.flatMap((name) =>
    PATH.split(delimiter).map((folder) => join(folder, name)),
  );
  const found = (given ? [given] : onPath).find((path) => existsSync(path));
  if (found) return found;
  throw new Error(
    `${programs[0]} was not found. Install it with \`sudo apt-get install ${programs[0]}\`, or set ${variable} to its path.`,
  );
}
