import type { ServerOptions } from "../http/options.ts";

export type ClusterSettings = { redis: string; publicAddress?: string; nodeAddress?: string };

const NODE_ADDRESS = /^([\w.-]+|\[[\da-f:]+\]):\d+$/i;
/** A proxy may tell the nodes apart by a path, of as many parts as the socket gate lets through. */
const PUBLIC_ADDRESS = /^([\w.-]+|\[[\da-f:]+\])(:\d+)?(\/[\w.-]+){0,4}$/i;

/** Nothing for a lone server. The errors quote no value, because a URL can hold a password. */
export function clusterSettingsOf(options: ServerOptions): ClusterSettings | undefined {
  const { redis, database, publicAddress, nodeAddress } = options;
  if (redis === undefined) {
    if (nodeAddress !== undefined) throw new Error("--node-address needs --redis.");
    if (publicAddress === undefined) return undefined;
    throw new Error(
      "--public-address needs --redis. Behind a proxy, one server takes --public-url.",
    );
  }
  if (database === undefined) {
    throw new Error("--redis needs --database: several nodes cannot share a saves folder.");
  }
  if (!/^rediss?:\/\//.test(redis) || !URL.canParse(redis)) {
    throw new Error("--redis takes a URL such as redis://host:6379.");
  }
  if (!isAbsentOr(PUBLIC_ADDRESS, publicAddress)) {
    throw new Error("--public-address takes HOST:PORT with no scheme, such as node1.example:2567.");
  }
  if (!isAbsentOr(NODE_ADDRESS, nodeAddress)) {
    throw new Error("--node-address takes HOST:PORT with no scheme, such as 10.0.0.5:2567.");
  }
  return { redis, publicAddress, nodeAddress };
}

const isAbsentOr = (shape: RegExp, address: string | undefined) =>
  address === undefined || (shape.test(address) && URL.canParse(`http://${address}`));
