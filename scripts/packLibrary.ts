// Makes the package `ascent-durable` from server/durable. Its options go to `npm pack`.
import { execFileSync } from "node:child_process";
import {
  copyFileSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import game from "../package.json" with { type: "json" };
import library from "../server/durable/manifest.json" with { type: "json" };

const DOCS = ["library.md", "durability.md", "tools.md"];

/** Those of the game's dependencies that the built code names, at the versions that are tested. */
function dependenciesOf(folder: string): Record<string, string> {
  const code = readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((path) => path.endsWith(".js"))
    .map((path) => readFileSync(join(folder, path), "utf8"))
    .join("");
  const isNeeded = (name: string) =>
    !(name in library.peerDependencies) && code.includes(`"${name}"`);
  return Object.fromEntries(Object.entries(game.dependencies).filter(([name]) => isNeeded(name)));
}

const folder = mkdtempSync(join(tmpdir(), "ascent-durable-"));
try {
  const dist = join(folder, "dist");
  // To stderr: scripts read the tarball's name from stdout.
  const compile = ["-p", "tsconfig.library.json", "--outDir", dist];
  execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", ...compile], {
    stdio: ["ignore", 2, 2],
  });
  const { version, license, type, engines } = game;
  const dependencies = dependenciesOf(dist);
  const manifest = { ...library, version, license, type, engines, dependencies };
  writeFileSync(join(folder, "package.json"), `${JSON.stringify(manifest, null, 2)}\n`);
  copyFileSync("server/durable/README.md", join(folder, "README.md"));
  copyFileSync("LICENSE", join(folder, "LICENSE"));
  mkdirSync(join(folder, "docs"));
  for (const page of DOCS) copyFileSync(join("docs", page), join(folder, "docs", page));

  const npm = process.env.npm_execpath;
  if (!npm) throw new Error("Run this as `npm run pack:library`.");
  execFileSync(process.execPath, [npm, "pack", folder, ...process.argv.slice(2)], {
    stdio: "inherit",
  });
} finally {
  rmSync(folder, { recursive: true, force: true });
}
