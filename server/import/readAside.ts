import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { Refusal } from "../access/refusal.ts";
import { threadEntry } from "../threadEntry.ts";
import { type CheckedGame, readSaveFile } from "./readSaveFile.ts";
import type { Answer } from "./thread.ts";

/** Most saves are smaller, and are read in far less time than a thread takes to start. */
const THREAD_FROM_BYTES = 128 * 1024;

/** One thread at a time bounds the memory and the cores that uploads can take. */
let lastReading: Promise<unknown> = Promise.resolve();

/** `readSaveFile`, without holding up the games that this process is running. */
export async function readAside(bytes: Uint8Array, playerName?: string): Promise<CheckedGame> {
  if (bytes.length < THREAD_FROM_BYTES) return readSaveFile(bytes, playerName);
  const reading = lastReading.then(() => {
    const workerData = { bytes, playerName };
    return once(new Worker(threadEntry("thread", import.meta.url), { workerData }), "message");
  });
  lastReading = Promise.allSettled([reading]).then(() => undefined);
  const [answer] = (await reading) as [Answer];
  if ("game" in answer) return answer.game;
  throw new Refusal(answer.code, answer.error);
}
