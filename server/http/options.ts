import type { StoreOptions } from "../access/openSaves.ts";

export interface ServerOptions extends StoreOptions {
  port: number;
  host: string;
  /** The URL of the Redis through which several nodes reach each other's rooms. */
  redis?: string;
  /** The `host:port` at which the other nodes reach this one, if it cannot tell by itself. */
  nodeAddress?: string;
  /** The `host:port` at which players' sockets reach this node, with no other in between. */
  publicAddress?: string;
  /** The origin that players type, when it is not the server's own address. */
  publicUrl?: string;
  slots: number;
  debug: boolean;
  /** How many proxies stand in front. At 0, their headers are not believed. */
  trustProxy: number;
  adminToken?: string;
  requestsPerMinute: number;
  newGamesPerHour: number;
  maxRooms: number;
  /** The percentage of the main thread's time past which newcomers wait. */
  maxLoad: number;
  /** The folder of the built client, when it is not the one in this package. */
  page?: string;
}

export const DEFAULT_OPTIONS: ServerOptions = {
  port: 2567,
  host: "127.0.0.1",
  saves: "./saves",
  slots: 4,
  debug: false,
  trustProxy: 0,
  requestsPerMinute: 1200,
  newGamesPerHour: 60,
  maxRooms: 2500,
  maxLoad: 70,
};
