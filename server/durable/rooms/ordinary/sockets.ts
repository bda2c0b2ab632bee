import type { Server as HttpServer, IncomingMessage } from "node:http";
import { LocalPresence, matchMaker } from "@colyseus/core";
import { isSaveError, type SaveErrorCode } from "../../errors.ts";
import { Relays, refuseUpgrade, wasRelayed } from "../../relays.ts";
import { intercept } from "../intercept.ts";
import type { DurableRooms } from "./durableRooms.ts";
import { Processes } from "./processes.ts";

const SEAT_URL = /^[^?]*\/([\w-]+)\/([\w-]+)\?(?:.*&)?(?:sessionId|reconnectionToken)=/;
/** Trying again would not mend these. */
const FINAL: readonly SaveErrorCode[] = ["invalid", "damaged", "newer-format", "not-found"];

type Destination = "here" | "later" | { address: string };

/**
 * Gets each socket to its room, wherever that is by now. The SDK reconnects at its first URL, and gives
 * up if Colyseus answers that it has no such room. So the room is opened here, or the socket is relayed
 * to the process that has it, or it is refused in a way that makes the SDK try again.
 * Returns the function that stops all this.
 */
export function routeSockets(http: HttpServer, rooms: DurableRooms, nodeAddress?: string) {
  const relays = new Relays();
  const adoptOrphans = () =>
    rooms.restore().catch((err) => rooms.saves.logger.error({ err }, "Rooms were not restored"));
  const processes =
    matchMaker.presence instanceof LocalPresence ? undefined : new Processes(adoptOrphans);
  processes?.announceOnceListening(http, nodeAddress);

  async function destinationOf(request: IncomingMessage, processId: string, roomId: string) {
    const towards = async (id: string | undefined, otherwise: Destination) => {
      const address = id && !wasRelayed(request) && (await processes?.addressOf(id));
      return address ? { address } : otherwise;
    };
    try {
      if (isReconnecting(request) && (await rooms.open(roomId))) return "here";
    } catch (error) {
      if (isSaveError(error, "held")) return towards(await rooms.processOf(roomId), "later");
      return FINAL.some((code) => isSaveError(error, code)) ? "here" : "later";
    }
    return towards(processId, "here");
  }

  const events: { emit(event: string, ...args: unknown[]): boolean } = http;
  intercept(events, "emit", (emit, event, ...args) => {
    if (event !== "upgrade") return emit(event, ...args);
    const request = args[0] as IncomingMessage;
    const [, processId, roomId] = SEAT_URL.exec(request.url ?? "") ?? [];
    if (!processId || !roomId || matchMaker.getLocalRoomById(roomId)) return emit(event, ...args);

    const { socket } = request;
    socket.on("error", () => socket.destroy());
    void destinationOf(request, processId, roomId)
      .catch((): Destination => "later")
      .then((destination) => {
        if (socket.destroyed) return;
        if (destination === "here") emit(event, ...args);
        else if (destination === "later") refuseUpgrade(socket, "503 Service Unavailable");
        else relays.carry(request, destination.address, roomId);
      });
    return true;
  });

  return () => {
    processes?.stop();
    for (const relay of relays) relay.cut();
  };
}

const isReconnecting = ({ url = "" }: IncomingMessage) => /[?&]reconnectionToken=/.test(url);
