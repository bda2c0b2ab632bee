import { once } from "node:events";
import { Worker } from "node:worker_threads";
import pLimit from "p-limit";
import { threadEntry } from "../threadEntry.ts";
import type { Claim, Verdict } from "./thread.ts";

const oneAtATime = pLimit(1);

/** Plays a run again from its start, in a thread, so that no game's tick waits for it. */
export function confirm(claim: Claim): Promise<Verdict> {
  return oneAtATime(async () => {
    const worker = new Worker(threadEntry("thread", import.meta.url), { workerData: claim });
    const [verdict] = await once(worker, "message");
    return verdict;
  });
}
