import { once } from "node:events";
import { setTimeout as delay } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import { newPlayer } from "../../../client/bot/party.ts";
import { LIMITS } from "../../../shared/protocol/limits.ts";
import { PROTOCOL_VERSION } from "../../../shared/protocol/messages.ts";
import { interruption, showProgress } from "../../durable/cli/progress.ts";
import { threadEntry } from "../../threadEntry.ts";
import { describe, progressOf, Totals } from "./report.ts";
import type { Assignment, ThreadMessage } from "./thread.ts";

export interface LoadtestOptions {
  url: string;
  bots: number;
  seconds: number;
  joinsPerSecond: number;
  threads: number;
  seed: number;
  json?: boolean;
}

/** Each thread maps the levels for itself, which is not worth it for fewer. */
const BOTS_PER_THREAD = 100;
const PROGRESS_MS = 1000;

export async function loadtest(options: LoadtestOptions): Promise<void> {
  await checkServer(options.url);
  const totals = new Totals(options.bots);
  const signal = interruption();
  const threads = assign(options).map((assignment) => startThread(assignment, totals));
  const startedAtMs = performance.now();
  const progress = setInterval(() => {
    const seconds = Math.round((performance.now() - startedAtMs) / 1000);
    showProgress(`${seconds} s: ${progressOf(totals.report())}`);
  }, PROGRESS_MS);

  const finished = Promise.all(threads.map(({ exited }) => exited));
  const played = Promise.all(threads.map(({ arrived }) => arrived)).then(() =>
    delay(options.seconds * 1000, undefined, { ref: false }),
  );
  try {
    await Promise.race([played, once(signal, "abort"), finished]);
  } finally {
    for (const { worker } of threads) worker.postMessage("stop");
    await finished.finally(() => clearInterval(progress));
    showProgress("");
  }
  const report = totals.report();
  console.log(options.json ? JSON.stringify(report) : describe(report));
  if (report.errors > 0) throw new Error(`The bots met ${report.errors} errors.`);
  if (signal.aborted) throw new Error("Interrupted before the time was up.");
}

async function checkServer(url: string): Promise<void> {
  const info = await newPlayer(url)
    .server()
    .catch((error: Error) => {
      throw new Error(`No Ascent server answers at ${url}. ${error.message}`);
    });
  if (info?.protocol !== PROTOCOL_VERSION) {
    throw new Error(
      `The server at ${url} does not speak protocol ${PROTOCOL_VERSION}, as the bots do.`,
    );
  }
}

function assign({ url, seed, bots, threads, joinsPerSecond }: LoadtestOptions): Assignment[] {
  const parties = Array.from({ length: Math.ceil(bots / LIMITS.playersOnline) }, (_, index) => {
    const firstBot = index * LIMITS.playersOnline;
    const size = Math.min(LIMITS.playersOnline, bots - firstBot);
    return { firstBot, size, arrivalMs: (firstBot / joinsPerSecond) * 1000 };
  });
  const length = Math.min(threads, Math.ceil(bots / BOTS_PER_THREAD));
  return Array.from({ length }, (_, thread) => ({
    url,
    seed,
    parties: parties.filter((_party, index) => index % length === thread),
  }));
}

function startThread(workerData: Assignment, totals: Totals) {
  const worker = new Worker(threadEntry("thread", import.meta.url), { workerData });
  const arrived = new Promise<void>((resolve) => {
    worker.on("message", (message: ThreadMessage) =>
      message === "arrived" ? resolve() : totals.add(message),
    );
  });
  return { worker, arrived, exited: once(worker, "exit") };
}
