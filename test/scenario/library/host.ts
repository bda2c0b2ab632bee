import { defineServer } from "@colyseus/core";
import { Client } from "@colyseus/sdk";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { onTestFinished } from "vitest";

const quiet = { debug() {}, error() {}, info() {}, trace() {}, warn() {} };

/** A stock Colyseus server in this process, until the test ends. */
export async function host(rooms, beforeListening = async (_server) => {}, port = 0) {
  const transport = new WebSocketTransport();
  const settings = { greet: false, gracefullyShutdown: false, logger: quiet };
  const server = defineServer({ ...settings, transport, rooms });
  onTestFinished(() => server.gracefullyShutdown(false));
  await beforeListening(server);
  await server.listen(port, "127.0.0.1");
  const address = transport.server.address();
  return { server, port: address.port, sdk: new Client(`http://127.0.0.1:${address.port}`) };
}

/** Resolves with the arguments of the next call of one of an SDK room's signals. */
export const next = (signal) => new Promise((resolve) => signal.once((...args) => resolve(args)));

/** Ends a connection as a failing network does, and lets the SDK retry only if `retry` says so. */
export function drop(room, { retry = false } = {}) {
  Object.assign(room.reconnection, { enabled: retry, minUptime: 0, minDelay: 10, delay: 10 });
  room.connection.close(4010);
}
