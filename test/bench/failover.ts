// Times a cluster's failover under bots, and counts the commits that PostgreSQL takes a second.
import { cpus } from "node:os";
import { parseArgs } from "node:util";
import { AUTOSAVE, openPostgresStore, type SaveRecord } from "../../server/durable/index.ts";
import { Bots } from "../cluster/support/bots.ts";
import { Cluster, type ClusterNode, until } from "../cluster/support/cluster.ts";

const TARGET_MS = 5000;
const NODES = 3;
const PARTIES_PER_NODE = 2;
const HELD_SAVES = 1000;
/** As many as the engine has in flight. */
const WRITERS = 32;
const COMMIT_SECONDS = 10;

const { values } = parseArgs({ options: { rounds: { type: "string", default: "6" } } });

/** From each signal until the last of that node's players is playing on another. */
async function timeHandovers(cluster: Cluster, bots: Bots, signal: NodeJS.Signals) {
  const timesMs: number[] = [];
  const totals = { acknowledgedSaves: 0, acknowledgedLost: 0 };
  for (let round = 0; round < Number(values.rounds); round++) {
    await bots.makeProgress();
    const playersOn = (node: ClusterNode) => bots.sessions.filter(node.holds);
    const [node] = cluster.nodes.toSorted((a, b) => playersOn(b).length - playersOn(a).length);
    const players = playersOn(node);

    bots.standStill();
    const signalledAtMs = Date.now();
    await node.server.kill(signal);
    await until(() => players.every((it) => it.status === "playing" && !node.holds(it)));
    timesMs.push(Date.now() - signalledAtMs);

    const findings = await bots.findings(signalledAtMs);
    totals.acknowledgedSaves += findings.acknowledgedSaves;
    totals.acknowledgedLost += findings.acknowledgedLost;
    await node.restart();
  }
  timesMs.sort((a, b) => a - b);
  return { medianMs: timesMs[timesMs.length >> 1], worstMs: Math.max(...timesMs), ...totals };
}

async function largestSaveIn(database: string): Promise<SaveRecord> {
  const store = await openPostgresStore(database, { readOnly: true });
  const saves = await Promise.all((await store.ids("present")).map((id) => store.read(id)));
  await store.close();
  return saves.map((save) => save.records[0]).sort((a, b) => b.json.length - a.json.length)[0];
}

/** Synced, fenced autosaves from one process, while it renews the leases of all its saves. */
async function countCommits(database: string, { header, json }: SaveRecord) {
  const store = await openPostgresStore(database);
  const idle = [];
  for (let index = 0; index < HELD_SAVES; index++) {
    await store.create(`${index}`, { records: [{ header, json }] });
    idle.push(await store.acquire(`${index}`, { holder: "bench", onLost() {} }));
  }
  let { sequence } = header;
  const latenciesMs: number[] = [];
  const startedAt = performance.now();
  const keepWriting = async () => {
    while (performance.now() - startedAt < COMMIT_SECONDS * 1000) {
      const writer = idle.shift();
      const sentAt = performance.now();
      await writer.write({ header: { ...header, kind: AUTOSAVE, sequence: ++sequence }, json });
      latenciesMs.push(performance.now() - sentAt);
      idle.push(writer);
    }
  };
  await Promise.all(Array.from({ length: WRITERS }, keepWriting));
  const perSecond = Math.round((latenciesMs.length * 1000) / (performance.now() - startedAt));
  await store.close();
  latenciesMs.sort((a, b) => a - b);
  const at = (share: number) =>
    Number(latenciesMs[Math.floor(share * latenciesMs.length)].toFixed(1));
  return { perSecond, documentBytes: json.length, medianMs: at(0.5), p99Ms: at(0.99) };
}

const cluster = new Cluster();
const bots = new Bots();
try {
  await cluster.start(NODES);
  await bots.join(cluster, { parties: NODES * PARTIES_PER_NODE, size: 2 });
  const sigkill = await timeHandovers(cluster, bots, "SIGKILL");
  const sigterm = await timeHandovers(cluster, bots, "SIGTERM");
  await bots.leave();
  await Promise.all(cluster.nodes.map(({ server }) => server.kill("SIGTERM")));
  const sample = await largestSaveIn(cluster.database);
  const commits = await countCommits(await cluster.postgres.newDatabase(), sample);

  const machine = `${cpus().length} x ${cpus()[0]?.model}, Node ${process.version}`;
  console.log(JSON.stringify({ machine, sigkill, sigterm, commits }, null, 2));
  if (sigkill.worstMs > TARGET_MS || sigkill.acknowledgedLost + sigterm.acknowledgedLost > 0) {
    console.error(`Missed: playing again within ${TARGET_MS} ms, with no acknowledged save lost.`);
    process.exitCode = 1;
  }
} finally {
  await bots.leave();
  await cluster.close();
}
