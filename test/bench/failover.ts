// Times a cluster's rolling restart and its failover, with 300 bots behind one address.
import { cpus } from "node:os";
import { Bots } from "../cluster/support/bots.ts";
import { Cluster, until } from "../cluster/support/cluster.ts";
import { imbalanceOf, movesIn, restartInTurn, watchPauses } from "../cluster/support/deploy.ts";
import { rounded } from "./statistics.ts";

const TARGETS = { pauseMs: 1000, imbalance: 1.3, failoverMs: 2000 };
const KILLS = 2;

async function timeRollingRestart(cluster: Cluster, bots: Bots) {
  const seen = watchPauses(bots.sessions);
  await restartInTurn(cluster);
  const restartedAt = performance.now();
  const imbalance = () => imbalanceOf(cluster, bots.sessions);
  await until(() => bots.areAllPlaying() && imbalance() <= TARGETS.imbalance);
  return {
    longestPauseMs: seen.longestPauseMs,
    evenAfterMs: Math.round(performance.now() - restartedAt),
    imbalance: rounded(imbalance()),
    ...movesIn(seen),
  };
}

/** From SIGKILL of the fullest node until the last of its players is playing on another. */
async function timeFailover(cluster: Cluster, bots: Bots) {
  const playersOn = (node) => bots.sessions.filter(node.holds);
  const [node] = cluster.nodes.toSorted((a, b) => playersOn(b).length - playersOn(a).length);
  const players = playersOn(node);
  const deadRooms = new Set(players.map(({ room }) => room.roomId));
  const killedAt = performance.now();
  await node.server.kill("SIGKILL");
  await until(
    () => bots.areAllPlaying() && players.every(({ room }) => !deadRooms.has(room.roomId)),
  );
  const ms = Math.round(performance.now() - killedAt);
  await node.restart();
  return { players: players.length, ms };
}

const cluster = new Cluster();
const bots = new Bots();
try {
  // The nodes share the machine with the bots, whose load would turn newcomers away.
  await cluster.start(3, { argsFor: () => ["--max-load", "100"] });
  await bots.join(cluster, { parties: 75, size: 4, fighting: 12 });
  await bots.makeProgress();
  const rollingRestart = await timeRollingRestart(cluster, bots);
  const failovers = [];
  while (failovers.length < KILLS) failovers.push(await timeFailover(cluster, bots));

  const machine = `${cpus().length} x ${cpus()[0]?.model}, Node ${process.version}`;
  const setbacks = bots.setbacks.length;
  console.log(JSON.stringify({ machine, rollingRestart, failovers, setbacks }, null, 2));
  const isSlow =
    rollingRestart.longestPauseMs > TARGETS.pauseMs ||
    failovers.some(({ ms }) => ms > TARGETS.failoverMs);
  if (isSlow || setbacks > 0) {
    console.error(`Missed: nothing lost, within ${JSON.stringify(TARGETS)}.`);
    process.exitCode = 1;
  }
} finally {
  await bots.leave();
  await cluster.close();
}
