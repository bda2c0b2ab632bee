import { gzipSync } from "node:zlib";
import type { Replay } from "../../shared/protocol/daily.ts";

/** As it is stored, and as it is sent to whoever watches. */
export const packReplay = (replay: Replay): Buffer =>
  gzipSync(JSON.stringify(replay), { level: 9 });
