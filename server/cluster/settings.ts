import type { ServerOptions } from "../http/options.ts";

export type ClusterSettings = { redis: string; publicAddress: string };

/** A proxy may tell the nodes apart by a path, of as many parts as the socket gate lets through. */
const PUBLIC_ADDRESS = /^([\w.-]+|\[[\da-f:]+\])(:\d+)?(\/[\w.-]+){0,4}$/i;

/** Nothing for a lone server. The errors quote no value, because a URL can hold a password. */
export function clusterSettingsOf(options: ServerOptions): ClusterSettings | undefined {
  const { redis, database, publicAddress } = options;
  if (redis === undefined) {
    if (publicAddress === undefined) return undefined;
    throw new Error(
      "--public-address needs --redis. Behind a proxy, one server takes --public-url.",
    );
  }
  if (database === undefined) {
    throw new Error("--redis needs --database: several nodes cannot share a saves folder.");
  }
  if (publicAddress === undefined) {
    throw new Error("--redis needs --public-address, the HOST:PORT where players reach this node.");
  }
  if (!/^rediss?:\/\//.test(redis) || !URL.canParse(redis)) {
    throw new Error("--redis takes a URL such as redis://host:6379.");
  }
  if (!PUBLIC_ADDRESS.test(publicAddress) || !URL.canParse(`http://${publicAddress}`)) {
    throw new Error("--public-address takes HOST:PORT with no scheme, such as node1.example:2567.");
  }
  return { redis, publicAddress };
}
