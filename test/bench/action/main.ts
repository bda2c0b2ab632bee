// The server's CPU for one action: a request that changes one field, and is answered once that is stored.
import { fork } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { Client } from "@colyseus/sdk";

const WARM_UP_MS = 2000;
const MEASURED_MS = 4000;

/** Each room has one client, which asks again once it is answered and has paused. */
const LOADS = [
  { roomCount: 1, pauseMs: 0 },
  { roomCount: 200, pauseMs: 0 },
  { roomCount: 200, pauseMs: 100 },
];

async function measure({ roomCount, pauseMs }, folder?: string) {
  const server = fork(join(import.meta.dirname, "server.ts"), folder ? [folder] : []);
  const [port] = await once(server, "message");
  const cpuUs = async () => {
    server.send("cpu");
    const [{ user, system }] = await once(server, "message");
    return user + system;
  };
  const sdk = new Client(`http://127.0.0.1:${port}`);
  const rooms = [];
  while (rooms.length < roomCount) rooms.push(await sdk.create("counter"));

  const act = async (forMs: number) => {
    const endsAt = performance.now() + forMs;
    let actions = 0;
    const ask = async (room) => {
      for (; performance.now() < endsAt; actions++) {
        await room.request("count");
        if (pauseMs > 0) await delay(pauseMs * (0.5 + Math.random()));
      }
    };
    await Promise.all(rooms.map(ask));
    return actions;
  };
  await act(WARM_UP_MS);
  const before = await cpuUs();
  const actions = await act(MEASURED_MS);
  const usedUs = (await cpuUs()) - before;

  await Promise.all(rooms.map((room) => room.leave()));
  server.disconnect();
  await once(server, "exit");
  return {
    rooms: roomCount,
    "pause, ms": pauseMs,
    room: folder ? "durable" : "stock",
    "actions a second": Math.round((actions * 1000) / MEASURED_MS),
    "CPU an action, µs": Number((usedUs / actions).toFixed(1)),
  };
}

const rows = [];
for (const load of LOADS) {
  const folder = mkdtempSync(join(tmpdir(), "ascent-bench-"));
  rows.push(await measure(load), await measure(load, folder));
  rmSync(folder, { recursive: true });
}
console.table(rows);
