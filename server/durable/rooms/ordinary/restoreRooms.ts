import { matchMaker, Room, type Server } from "@colyseus/core";
import { checkColyseus, checkCore, serverInternalsOf } from "../../colyseusInternals.ts";
import { type EngineOptions, SaveEngine } from "../../engine/saveEngine.ts";
import { answerRequests } from "../../requests/answerRequests.ts";
import { intercept } from "../intercept.ts";
import { DurableRooms } from "./durableRooms.ts";
import { openOnMatchmaking } from "./entrances.ts";
import { optionsOf } from "./options.ts";
import { running } from "./running.ts";
import { routeSockets } from "./sockets.ts";

export type RestoreRoomsOptions = EngineOptions & {
  /** With several processes: the `host:port` at which the others reach this one. */
  nodeAddress?: string;
};
export type RestoredRooms = Pick<
  DurableRooms,
  "saves" | "open" | "restore" | "rollBack" | "undelete" | "worldId"
>;

/**
 * Gives the server's durable rooms their store, and opens those that were live when it last stopped.
 * Call it once the rooms are defined, and before `listen`. The store closes when the server shuts down.
 */
export async function restoreRooms(
  server: Server,
  options: RestoreRoomsOptions,
): Promise<RestoredRooms> {
  checkColyseus();
  checkCore(new Room(), server);
  if (running.rooms) throw new Error("restoreRooms has been called already.");
  if (server.options.devMode) {
    throw new Error("Turn devMode off: it would restore each durable room a second time.");
  }
  const internals = serverInternalsOf(server);
  const transport = await internals._onTransportReady;
  await matchMaker.onReady;

  for (const handler of Object.values(matchMaker.getAllHandlers())) {
    // For the server's own calls of `matchMaker`, which pass no entrance of ours.
    const key = optionsOf(handler.klass)?.world;
    if (key && !handler.filterOptions.includes(key))
      handler.filterBy([...handler.filterOptions, key]);
  }
  const rooms = new DurableRooms(new SaveEngine(options));
  running.rooms = rooms;
  const leaveMatchmaking = openOnMatchmaking(rooms);
  const stopAnswering = answerRequests(rooms);
  const leaveSockets =
    transport.server && routeSockets(transport.server, rooms, options.nodeAddress);

  // Colyseus keeps one callback, so ours goes around whichever is given last.
  intercept(server, "onShutdown", (onShutdown, callback) =>
    onShutdown(async () => {
      try {
        await callback();
      } finally {
        running.rooms = undefined;
        leaveMatchmaking();
        stopAnswering();
        leaveSockets?.();
        await rooms.close();
      }
    }),
  );
  server.onShutdown(internals.onShutdownCallback);

  await rooms.restore();
  return rooms;
}
