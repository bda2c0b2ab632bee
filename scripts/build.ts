// Builds dist/. `npm start` passes --if-stale, so a checkout serves its own source and builds once.
import { spawnSync } from "node:child_process";
import { chmodSync, readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";

const SOURCE_FOLDERS = ["client", "server", "shared"];
const SETTINGS = ["package-lock.json", "tsconfig.json", "tsconfig.build.json", "vite.config.ts"];
const COMMAND = "dist/server/cli/ascent.cjs";
const PAGE = "dist/client-page/index.html";

const changedAtMs = (path: string) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

function isStale(): boolean {
  const sources = SOURCE_FOLDERS.flatMap((folder) =>
    readdirSync(folder, { recursive: true, encoding: "utf8" }).map((path) => join(folder, path)),
  );
  const builtAtMs = Math.min(changedAtMs(COMMAND), changedAtMs(PAGE));
  return [...SETTINGS, ...sources].some((path) => changedAtMs(path) > builtAtMs);
}

function run(command: string): void {
  // All to stderr: `npm pack` prints the tarball's name on stdout, and scripts read it there.
  const { status } = spawnSync(command, { shell: true, stdio: ["ignore", 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
}

if (!process.argv.includes("--if-stale") || isStale()) {
  rmSync("dist", { recursive: true, force: true });
  run("tsc -p tsconfig.build.json");
  run("vite build");
  chmodSync(COMMAND, 0o755);
}
