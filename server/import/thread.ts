// The thread that `readAside` starts for one large file.
import { parentPort, workerData } from "node:worker_threads";
import type { ErrorBody } from "../../shared/protocol/http.ts";
import { Refusal } from "../access/refusal.ts";
import { type CheckedGame, readSaveFile } from "./readSaveFile.ts";

export type Answer = { game: CheckedGame } | ErrorBody;

function answer(): Answer {
  try {
    return { game: readSaveFile(workerData.bytes, workerData.playerName) };
  } catch (error) {
    if (error instanceof Refusal) return { code: error.code, error: error.message };
    throw error;
  }
}

parentPort?.postMessage(answer());
