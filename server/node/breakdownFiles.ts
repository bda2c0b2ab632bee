import { mkdir, readdir, rm, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import type { Logger } from "pino";
import { RULES_VERSION } from "../daily/rulesVersion.ts";
import type { Recording } from "../game/replay/lastMinute.ts";

const KEPT_FILES = 20;

export interface BreakdownFile {
  rules: string;
  saveId: string;
  error: string;
  recording: Recording;
}

/** Leaves the last minute of a room whose rules threw, for `ascent replay`. It never rejects. */
export async function keepBreakdown(
  savesFolder: string,
  breakdown: Omit<BreakdownFile, "rules">,
  log: Logger,
): Promise<void> {
  const { saveId } = breakdown;
  const folder = resolve(savesFolder, "breakdowns");
  const file = join(
    folder,
    `${new Date().toISOString().replaceAll(":", "-")}-${encodeURIComponent(saveId)}.json`,
  );
  try {
    await mkdir(folder, { recursive: true, mode: 0o700 });
    const older = (await readdir(folder)).filter((name) => /^\d{4}-.*\.json$/.test(name)).sort();
    for (const name of older.slice(0, 1 - KEPT_FILES))
      await rm(join(folder, name), { force: true });
    await writeFile(file, JSON.stringify({ rules: RULES_VERSION, ...breakdown }), { mode: 0o600 });
    log.error({ saveId, file }, "the rules threw, and `ascent replay` on this file shows how");
  } catch (err) {
    log.warn({ err, saveId }, "the last minute of a room could not be kept");
  }
}
