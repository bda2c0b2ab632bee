// What a bystander sees while one address does its worst, on a server with little to spare.
import { execFileSync, fork } from "node:child_process";
import { once } from "node:events";
import { rmSync } from "node:fs";
import { setPriority } from "node:os";
import { setTimeout as delay } from "node:timers/promises";
import { STEP_MS } from "../../../shared/movement/units.ts";
import { STEPS_PER_TICK } from "../../../shared/protocol/messages.ts";
import { playerAt } from "../../support/addresses.ts";
import { play } from "../../support/serverRequests.ts";
import { ours } from "../hosting/clients/ours.ts";
import { WORK_FOLDER } from "../hosting/serverProcess.ts";
import { rounded } from "../statistics.ts";

const SECONDS = 8;
const LIMITS = { heapMb: 768, descriptors: 1024 };

const greedyProcess = (...words) => fork(new URL("greedyClients.ts", import.meta.url), words);

async function watch(name) {
  const saves = `${WORK_FOLDER}/greed`;
  const server = await ours.start(saves, ["--trust-proxy"], LIMITS);
  const api = playerAt(server, "203.0.113.1");
  const session = await play(api, (await api.newGame({ playerName: "Bystander" })).id);
  const greedy = greedyProcess(server.url, name);
  // It shares a core with the bystander, whose own delays must not count as the server's.
  setPriority(greedy.pid, 19);
  try {
    const ticksAtMs = [performance.now()];
    session.on("tick", () => ticksAtMs.push(performance.now()));
    await server.ask("start");
    const saveMs = [];
    while (performance.now() - ticksAtMs[0] < SECONDS * 1000) {
      await delay(1000);
      const askedAtMs = performance.now();
      const { ok, reason } = await session.save();
      if (!ok) throw new Error(`Under ${name}, the bystander could not save: ${reason}`);
      saveMs.push(performance.now() - askedAtMs);
    }
    if (greedy.exitCode) throw new Error(`The greedy client ${name} failed.`);
    const { cpuMs, seconds, reported } = await server.ask("finish");
    const gapsMs = ticksAtMs.slice(1).map((atMs, index) => atMs - ticksAtMs[index]);
    const playedMs = gapsMs.length * STEPS_PER_TICK * STEP_MS;
    return {
      gameSpeed: rounded(playedMs / (ticksAtMs.at(-1) - ticksAtMs[0])),
      longestTickGapMs: Math.round(Math.max(...gapsMs)),
      slowestSaveMs: Math.round(Math.max(...saveMs)),
      serverLoad: rounded(cpuMs / 1000 / seconds),
      residentMb: Math.round(reported.residentMb),
      diskMb: Number.parseInt(execFileSync("du", ["-sm", saves], { encoding: "utf8" }), 10),
    };
  } finally {
    greedy.kill("SIGKILL");
    await session.leave();
    await server.stop();
    rmSync(saves, { recursive: true });
  }
}

export async function measureGreed(report) {
  const lister = greedyProcess();
  const [names] = await once(lister, "message");
  lister.disconnect();
  const byClient = {};
  for (const name of names) {
    byClient[name] = await watch(name);
    report(name, byClient[name]);
  }
  const all = (key) => Object.values(byClient).map((run) => run[key]);
  return {
    gameSpeed: Math.min(...all("gameSpeed")),
    longestTickGapMs: Math.max(...all("longestTickGapMs")),
    byClient,
  };
}
