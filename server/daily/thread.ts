// The thread that `confirm` starts for one run.
import { isDeepStrictEqual } from "node:util";
import { parentPort, workerData } from "node:worker_threads";
import { type Run, timerSteps } from "../game/daily/run.ts";
import { playbackOf } from "../game/daily/start.ts";
import { packReplay } from "./packReplay.ts";

export interface Claim {
  seed: string;
  log: string;
  run: Run;
}

export type Verdict = { replay: string } | { problem: string };

function judge({ seed, log, run }: Claim): Verdict {
  try {
    const replayed = playbackOf({ seed, log }).finish().world.run;
    if (!isDeepStrictEqual(replayed, run))
      return { problem: `ended as ${JSON.stringify(replayed)}` };
    return { replay: packReplay({ seed, log, totalSteps: timerSteps(run, 0) }).toString("base64") };
  } catch (error) {
    return { problem: `threw ${error}` };
  }
}

parentPort?.postMessage(judge(workerData));
