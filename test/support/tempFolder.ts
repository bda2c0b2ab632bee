import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";

/** An empty folder that goes when the running test ends. */
export function tempFolder() {
  const folder = mkdtempSync(join(tmpdir(), "ascent-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
