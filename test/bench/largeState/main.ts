// What one change costs in a durable room of 10 KB and of 10 MB, and how long writing the whole
// state holds the event loop. Exits 1 if a target is missed.
import { fork } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Client } from "@colyseus/sdk";
import { table } from "../../../server/durable/cli/text.ts";
import { quantile, rounded } from "../statistics.ts";

const SIZES = [10_000, 10_000_000];
const ROUNDS = { warmUp: 3, measured: 5, changesEach: 1000 };
const FOLDS = 10;
const TARGETS = { costRatio: 2, longestHoldMs: 16 };

/** Each change is a request, whose reply waits for its own commit. */
async function costOfAChange(room) {
  const rounds = [];
  for (let round = 0; round < ROUNDS.warmUp + ROUNDS.measured; round++) {
    const before = await room.request("totals");
    for (let done = 0; done < ROUNDS.changesEach; done++) await room.request("change");
    const after = await room.request("totals");
    if (round >= ROUNDS.warmUp) rounds.push({ before, after });
  }
  const each = (total) =>
    quantile(
      rounds.map(({ before, after }) => after[total] - before[total]),
      0.5,
    ) / ROUNDS.changesEach;
  return {
    cpuUs: each("cpuMs") * 1000,
    findingUs: each("findingMs") * 1000,
    bytes: each("editBytes"),
  };
}

/** The state goes on changing meanwhile. */
async function holdsOfFolds(room) {
  const folds = [];
  const folding = (async () => {
    while (folds.length < FOLDS) folds.push(await room.request("fold"));
  })();
  while (folds.length < FOLDS) await room.request("change");
  await folding;
  return {
    foldMs: quantile(
      folds.map(({ foldMs }) => foldMs),
      0.5,
    ),
    longestHoldMs: Math.max(...folds.map(({ longestHoldMs }) => longestHoldMs)),
  };
}

async function measure(shape, bytes) {
  const folder = await mkdtemp(join(tmpdir(), "ascent-bench-"));
  const server = fork(join(import.meta.dirname, "stateTrial.ts"), [shape, String(bytes), folder]);
  try {
    const [port] = await once(server, "message");
    const room = await new Client(`http://127.0.0.1:${port}`).joinOrCreate("large");
    room.reconnection.enabled = false;
    const measures = { ...(await costOfAChange(room)), ...(await holdsOfFolds(room)) };
    return { shape, savedBytes: await room.request("size"), ...measures };
  } finally {
    server.kill("SIGKILL");
    await once(server, "exit");
    await rm(folder, { recursive: true, force: true });
  }
}

const rows = [];
const misses = [];
for (const shape of ["units", "chunks"]) {
  const [small, large] = [await measure(shape, SIZES[0]), await measure(shape, SIZES[1])];
  rows.push(small, large);
  for (const cost of ["cpuUs", "bytes"]) {
    if (large[cost] > TARGETS.costRatio * small[cost]) misses.push(`${shape}: ${cost}`);
  }
  if (large.longestHoldMs > TARGETS.longestHoldMs) misses.push(`${shape}: longestHoldMs`);
}
const text = (value) => String(typeof value === "number" ? rounded(value) : value);
console.log(
  table(
    Object.keys(rows[0]),
    rows.map((row) => Object.values(row).map(text)),
  ),
);
if (misses.length > 0) console.error(`Missed: ${misses.join(", ")}`);
process.exitCode = misses.length > 0 ? 1 : 0;
