import { mkdtemp, rm } from "node:fs/promises";
import { availableParallelism } from "node:os";
import { join, resolve } from "node:path";
import { studyLevels } from "../../../client/bot/index.ts";
import { interruption, showProgress } from "../../durable/cli/progress.ts";
import { brokenPromises, type Findings, judge, noFindings } from "./judge.ts";
import { trial } from "./trial.ts";

export interface CrashtestOptions {
  kills: number;
  saves: string;
  seed: number;
  json?: boolean;
}

type Report = Findings & { kills: number };

/** A long run is shared between servers, because most of each round is spent waiting. */
const KILLS_PER_SERVER = 25;
const MAX_SERVERS = 4;

export async function crashtest({ kills, saves, seed, json }: CrashtestOptions): Promise<void> {
  const interrupted = interruption();
  const scratch = await mkdtemp(join(resolve(saves), ".crashtest-")).catch((error) => {
    throw new Error(`No scratch folder can be made in ${resolve(saves)} (${error.code}).`);
  });
  const report: Report = { kills: 0, ...noFindings() };
  const failure = new AbortController();
  const signal = AbortSignal.any([interrupted, failure.signal]);
  const length = Math.min(MAX_SERVERS, availableParallelism(), Math.ceil(kills / KILLS_PER_SERVER));

  async function runServer(index: number): Promise<void> {
    const share = Math.floor((kills + index) / length);
    const folder = join(scratch, `server-${index + 1}`);
    for await (const testimonies of trial(folder, share, `${seed} ${index}`, signal)) {
      report.kills++;
      for (const testimony of testimonies) judge(report, testimony);
      showProgress(`${report.kills}/${kills} kills: ${progressOf(report)}`);
    }
  }

  showProgress("Starting the server and the bots");
  studyLevels();
  await Promise.all(
    Array.from({ length }, (_, index) => runServer(index).catch((error) => failure.abort(error))),
  );
  await rm(scratch, { recursive: true, force: true });
  showProgress("");

  console.log(json ? JSON.stringify(report) : describe(report));
  const broken = brokenPromises(report);
  if (interrupted.aborted) broken.push("Interrupted before the last kill.");
  else if (signal.aborted) broken.push(signal.reason.message);
  if (broken.length > 0) throw new Error(broken.join(" "));
}

const progressOf = (report: Report) =>
  `${report.acknowledgedLost} saves lost, ${report.itemsDuplicated} items duplicated, ` +
  `${report.itemsLost} items lost, ${report.progressLost} of ${report.progressSeen} changes lost`;

const describe = (report: Report) =>
  [
    `Kills                     ${report.kills}`,
    `Progress lost             ${report.progressLost} of ${report.progressSeen}`,
    `Shown while not saved     ${report.progressSeenUnsaved}`,
    `Acknowledged saves lost   ${report.acknowledgedLost} of ${report.acknowledgedSaves}`,
    `Items duplicated          ${report.itemsDuplicated}`,
    `Items lost                ${report.itemsLost}`,
    `Slowest return to play    ${report.worstResumeMs} ms`,
  ].join("\n");
