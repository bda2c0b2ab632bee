import type { MatchMakerDriver, Presence } from "@colyseus/core";
import type { Logger } from "pino";
import { connectRedis } from "./redis.ts";
import type { ClusterSettings } from "./settings.ts";

/** A hash of each node's host and port, and the time until which it counts as one of us. */
const NODES_KEY = "ascent:nodes";
const ANNOUNCE_INTERVAL_MS = 1000;
/** A page outlives the node that served it, and may go on asking the others for sockets. */
const REMEMBER_MS = 24 * 3_600_000;

export interface Cluster {
  /** For `defineServer`. */
  colyseus: { presence: Presence; driver: MatchMakerDriver; publicAddress: string };
  /** The `host:port` of this node and of the others. */
  nodeHosts: ReadonlySet<string>;
  /** Colyseus closes the connections when it shuts down. */
  stopAnnouncing(): void;
}

/** Connects this node to the others. Redis carries their messages, and owns nothing. */
export async function joinCluster(
  { redis, publicAddress }: ClusterSettings,
  log: Logger,
): Promise<Cluster> {
  const { presence, driver } = await connectRedis(redis, log);
  const ownHost = new URL(`http://${publicAddress}`).host;
  const nodeHosts = new Set([ownHost]);
  const announce = async () => {
    await presence.hset(NODES_KEY, ownHost, String(Date.now() + REMEMBER_MS));
    const nodes = await presence.hgetall(NODES_KEY).catch(() => ({}));
    for (const [host, until] of Object.entries(nodes)) {
      if (Number(until) > Date.now()) {
        nodeHosts.add(host);
      } else {
        nodeHosts.delete(host);
        await presence.hdel(NODES_KEY, host);
      }
    }
  };
  await announce();
  const timer = setInterval(announce, ANNOUNCE_INTERVAL_MS).unref();
  return {
    colyseus: { presence, driver, publicAddress },
    nodeHosts,
    stopAnnouncing: () => clearInterval(timer),
  };
}
