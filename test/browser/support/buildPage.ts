import { execFile } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";

/** Builds the page as it ships, into a folder of its own. */
export async function buildPage(): Promise<{ folder: string; remove(): void }> {
  const folder = mkdtempSync(join(tmpdir(), "ascent-page-"));
  // In a child process, because the test runner's NODE_ENV would change what is built.
  await promisify(execFile)("npx", ["vite", "build", "--outDir", folder], {
    cwd: join(import.meta.dirname, "..", "..", ".."),
    env: { ...process.env, NODE_ENV: "production" },
  });
  return { folder, remove: () => rmSync(folder, { recursive: true, force: true }) };
}

/** Vitest's global set-up: one build for all the browser tests. */
export async function setup(project: { provide(name: "page", folder: string): void }) {
  const { folder, remove } = await buildPage();
  project.provide("page", folder);
  return remove;
}
