// The server's CPU for a durable action in an ordinary room: one field changes, the sender is answered
// once that is stored, and both players are told.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync } from "node:fs";
import { connect } from "node:net";
import { setTimeout as delay } from "node:timers/promises";
import pRetry from "p-retry";
import { freePort } from "../../support/freePort.ts";
import { summarise } from "../hosting/measures.ts";
import { inWorkspace } from "../saving/workspace.ts";
import { quantile, summary } from "../statistics.ts";
import { CELLS, cellName, cellText } from "./board.ts";
import { HOSTS } from "./hosts.ts";

const ROOMS = 200;
const ACTIONS_PER_SECOND = 1000;
const WARM_UP_SECONDS = 6;
const MICROSECONDS_PER_CLOCK_TICK = 10_000;

/** Of all of a process's threads, in the kernel too. */
function cpuMicrosecondsOf(pid) {
  const [user, system] = readFileSync(`/proc/${pid}/stat`, "utf8")
    .split(") ")[1]
    .split(" ")
    .slice(11);
  return (Number(user) + Number(system)) * MICROSECONDS_PER_CLOCK_TICK;
}

let actions = 0;

/** At a steady rate, whatever the answers do. Gives the time that each answer took. */
async function actFor(seconds, players) {
  const answers = [];
  const startMs = performance.now();
  while (answers.length < seconds * ACTIONS_PER_SECOND) {
    const dueCount = ((performance.now() - startMs) * ACTIONS_PER_SECOND) / 1000;
    while (answers.length < dueCount) {
      // A stride that shares no factor with the number of players, so that neighbours are in other rooms.
      const player = players[(++actions * 7) % players.length];
      const askedAtMs = performance.now();
      const action = { cell: cellName(actions % CELLS), text: cellText(actions) };
      answers.push(
        player
          .act(action)
          .then((ok) =>
            ok ? performance.now() - askedAtMs : Promise.reject(new Error("Refused")),
          ),
      );
    }
    await delay(1);
  }
  return Promise.all(answers);
}

async function isListening(port) {
  const socket = connect(port, "127.0.0.1");
  await once(socket, "connect").finally(() => socket.destroy());
}

async function trial(workspace, host, seconds) {
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  const command = host.command(workspace, port, mkdtempSync(workspace.path("saves")));
  const server = spawn("taskset", ["--cpu-list", "0", ...command], {
    stdio: ["ignore", "ignore", "inherit"],
  });
  const players = [];
  try {
    await pRetry(() => isListening(port), { minTimeout: 100, factor: 1.3, retries: 15 });
    for (let room = 0; room < ROOMS; room++) players.push(...(await host.seat(url, room)));
    await actFor(WARM_UP_SECONDS, players);
    const before = cpuMicrosecondsOf(server.pid);
    const answersMs = await actFor(seconds, players);
    return {
      cpuMicroseconds: (cpuMicrosecondsOf(server.pid) - before) / answersMs.length,
      p50Ms: quantile(answersMs, 0.5),
      p99Ms: quantile(answersMs, 0.99),
    };
  } finally {
    for (const { socket } of players) socket.terminate();
    server.kill("SIGKILL");
    await once(server, "exit");
  }
}

export function measureActions({ repeats, seconds }) {
  return inWorkspace(async (workspace) => {
    const runs = Object.fromEntries(Object.keys(HOSTS).map((name) => [name, []]));
    for (let repeat = 0; repeat < repeats; repeat++) {
      for (const [name, host] of Object.entries(HOSTS))
        runs[name].push(await trial(workspace, host, seconds));
    }
    const ratios = runs.workerd.map(
      (run, at) => run.cpuMicroseconds / runs.ours[at].cpuMicroseconds,
    );
    return {
      actionRatio: summary(ratios).median,
      actions: Object.fromEntries(
        Object.entries(runs).map(([name, each]) => [name, summarise(each)]),
      ),
    };
  });
}
