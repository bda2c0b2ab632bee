import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../support/serverProcess.ts";

export const deployPath = (name: string) => join(ROOT, "deploy", name);

/** A file of deploy/, with what a host would fill in. Each thing to replace must be there. */
export function filledIn(name: string, replacements: Record<string, string> = {}) {
  return Object.entries(replacements).reduce(
    (text, [example, real]) => {
      if (!text.includes(example)) throw new Error(`deploy/${name} has no ${example}.`);
      return text.replaceAll(example, real);
    },
    readFileSync(deployPath(name), "utf8"),
  );
}
