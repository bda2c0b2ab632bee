import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";

/** All that `biome.json` lets the rules import. */
const FOLDERS = ["shared", "server/game", "server/durable/sections"];

/** A hash of the code of the rules under `root`, so that nobody has to remember to raise it. */
export function rulesVersionIn(root: string, extension: string): string {
  const hash = createHash("sha256");
  for (const folder of FOLDERS) {
    const names = readdirSync(join(root, folder), { recursive: true, encoding: "utf8" });
    for (const name of names.filter((each) => extname(each) === extension).sort()) {
      hash.update(readFileSync(join(root, folder, name)));
    }
  }
  return hash.digest("hex").slice(0, 16);
}

/** Read at the start, because an update may replace the files under a running server. */
export const RULES_VERSION = rulesVersionIn(
  fileURLToPath(new URL("../..", import.meta.url)),
  extname(import.meta.url),
);
