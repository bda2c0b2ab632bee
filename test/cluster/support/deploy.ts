import { setTimeout as delay } from "node:timers/promises";
import { type Cluster, until } from "./cluster.ts";

/** What a host's script does: stop a node, start it, wait until it is ready, go on to the next. */
export async function restartInTurn(cluster: Cluster) {
  const exitCodes = [];
  for (const node of cluster.nodes) {
    exitCodes.push(await node.server.kill("SIGTERM"));
    await node.restart();
    await until(async () => (await fetch(`${node.server.url}/ready`)).ok);
    await delay(1000);
  }
  return exitCodes;
}

/** The players of the fullest node, over the mean. */
export function imbalanceOf(cluster: Cluster, sessions) {
  const counts = cluster.nodes.map((node) => sessions.filter(node.holds).length);
  return (Math.max(...counts) * counts.length) / sessions.length;
}

/** Notes the longest that any player went without a tick, and the rooms that each game has had. */
export function watchPauses(sessions) {
  const seen = { longestPauseMs: 0, rooms: new Map<string, Set<string>>() };
  for (const session of sessions) {
    const rooms = seen.rooms.get(session.gameId) ?? new Set([session.room.roomId]);
    seen.rooms.set(session.gameId, rooms);
    let tickedAt = performance.now();
    session.on("tick", () => {
      const now = performance.now();
      seen.longestPauseMs = Math.max(seen.longestPauseMs, Math.round(now - tickedAt));
      tickedAt = now;
      rooms.add(session.room.roomId);
    });
  }
  return seen;
}

export function movesIn({ rooms }: ReturnType<typeof watchPauses>) {
  const moves = [...rooms.values()].map(({ size }) => size - 1);
  const meanMoves = moves.reduce((sum, each) => sum + each) / moves.length;
  return { meanMoves: Number(meanMoves.toFixed(2)), mostMoves: Math.max(...moves) };
}
