import { defineServer, matchMaker } from "@colyseus/core";
import { Client } from "@colyseus/sdk";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { onTestFinished } from "vitest";
import { nodeDisk, openFileStore, restoreRooms } from "../../../server/durable/index.ts";
import { silentLogger } from "../../support/records.ts";
import { tempFolder } from "../../support/tempFolder.ts";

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
  return {
    server,
    port: address.port,
    sdk: new Client(`http://127.0.0.1:${address.port}`, { headers: { connection: "close" } }),
  };
}

/** Resolves with the arguments of the next call of one of an SDK room's signals. */
export const next = (signal) => new Promise((resolve) => signal.once((...args) => resolve(args)));

/** Ends a connection as a failing network does, and lets the SDK retry only if `retry` says so. */
export function drop(room, { retry = false } = {}) {
  Object.assign(room.reconnection, { enabled: retry, minUptime: 0, minDelay: 10, delay: 10 });
  room.connection.close(4010);
}

/** Makes an SDK room come back at once. The first is the one line that the guide asks of a client. */
export function eager(room) {
  room.reconnection.minUptime = 0;
  Object.assign(room.reconnection, { minDelay: 20, delay: 10, maxDelay: 100, maxRetries: 600 });
  onTestFinished(() => {
    room.reconnection.maxRetries = 0;
  });
  return room;
}

/** A server with durable rooms on real files. `restart` stops it in good order and starts another. */
export async function durableHost(definitions, { folder = tempFolder(), disk = nodeDisk } = {}) {
  const errors = [];
  const logger = {
    ...silentLogger,
    error: ({ err }, text) => errors.push(`${text}: ${err?.message}`),
  };
  const stage = { errors, folder, commits: [] };
  const onCommit = (event) => stage.commits.push(event);
  const start = async (rooms, port) => {
    const restore = async (server) => {
      const store = await openFileStore(stage.folder, { logger, disk });
      stage.rooms = await restoreRooms(server, { store, logger, onCommit });
    };
    Object.assign(stage, await host(rooms, restore, port));
  };
  await start(definitions, 0);
  return Object.assign(stage, {
    async restart(rooms = definitions, whileDown = async () => {}) {
      await stage.server.gracefullyShutdown(false);
      await whileDown();
      await start(rooms, stage.port);
    },
    /** Resolves once the client has its state. */
    async enter(method, name, options = undefined) {
      const room = eager(await stage.sdk[method](name, options));
      if (room.serializerId === "schema") await next(room.onStateChange);
      return room;
    },
  });
}

/** Resolves once the client has all that the server sent before. */
export const roundTrip = (room) => new Promise((resolve) => room.ping(resolve));

export const serverSide = ({ roomId }) => matchMaker.getLocalRoomById(roomId);

/** Resolves once each of these clients has been dropped by `outage`, and has its state again. */
export async function comeBack(clients, outage) {
  const back = clients.map(
    (room) =>
      new Promise((resolve, reject) => {
        room.onLeave((code) => reject(new Error(`The client gave up with ${code}.`)));
        room.onReconnect.once(() => setImmediate(() => room.ping(resolve)));
      }),
  );
  const [result] = await Promise.all([outage(), ...back]);
  return result;
}
