import { resolve } from "node:path";
import type { CopyReport, Problem, VerifyReport } from "../store/wholeStore.ts";
import type { Report } from "./program.ts";
import { countOf } from "./text.ts";

const linesOf = (problems: Problem[]) => problems.map(({ id, problem }) => `${id}: ${problem}`);

export function verifyReport({ saves, problems }: VerifyReport): Report {
  const ok = problems.length === 0;
  const verdict = `Checked ${countOf(saves, "game")}: ${countOf(problems.length, "problem")}.`;
  const damaged = [...new Set(problems.map(({ id }) => id))].join(", ");
  return {
    json: { ok, saves, problems },
    text: [...linesOf(problems), verdict].join("\n"),
    failure: ok ? undefined : `There are damaged records in ${damaged}.`,
  };
}

/** `where` ends the sentence, as in "into the database". */
export function copyText({ saves, skipped }: CopyReport, where: string): string {
  const leftOut = linesOf(skipped).map((line) => `Left out ${line}`);
  return [...leftOut, `Copied ${countOf(saves, "game")} ${where}.`].join("\n");
}

export function backupReport(copied: CopyReport, folder: string): Report {
  const json = { folder: resolve(folder), ...copied };
  return { json, text: copyText(copied, `to ${json.folder}`) };
}
