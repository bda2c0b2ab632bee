import { matchMaker } from "@colyseus/core";
import { endsWithin } from "../concurrency.ts";
import type { DurableRoom } from "./durableRoom.ts";
import type { RoomCall, RoomReply } from "./roomCall.ts";

const TIMEOUT_MS = {
  ping: 2000,
  seat: 2000,
  method: 2000,
  replace: 10_000,
  label: 10_000,
  delete: 10_000,
};
const PING_INTERVAL_MS = 150;

const NOT_ANSWERING: RoomReply = {
  type: "error",
  code: "unavailable",
  message: "The server that holds this game is not answering. Try again shortly.",
};

export type RoomTarget = {
  roomId: string;
  /** Whether the store still names this room as the save's holder. */
  isHolder(): Promise<boolean>;
  /** When to give up on a silent room, on the clock of `performance.now()`. */
  deadline: number;
};

/** Puts a call to a room, in this process or another. One that has lost its save is `closing`. */
export async function askRoom(target: RoomTarget, call: RoomCall): Promise<RoomReply> {
  const { roomId } = target;
  if (!matchMaker.getLocalRoomById(roomId)) {
    if (roomId.startsWith(`${matchMaker.processId}_`)) return { type: "closing" };
    const silence = await awaitSignOfLife(target);
    if (silence) return silence;
  }
  // Not passed on: Colyseus quotes the arguments, which may hold a player's credentials.
  return send(roomId, call).catch(() => NOT_ANSWERING);
}

/**
 * A silent room may be opening, stalled or dead. Only pings are repeated, so the call itself is
 * sent once, and not to a process that would act on it long after the caller has given up.
 */
async function awaitSignOfLife(target: RoomTarget): Promise<RoomReply | undefined> {
  const pings: Promise<RoomReply>[] = [];
  do {
    pings.push(send(target.roomId, { type: "ping" }));
    if (await endsWithin(Promise.any(pings), PING_INTERVAL_MS)) return undefined;
    if (!(await target.isHolder())) return { type: "closing" };
  } while (performance.now() < target.deadline);
  return NOT_ANSWERING;
}

function send(roomId: string, call: RoomCall): Promise<RoomReply> {
  type Room = DurableRoom<unknown, unknown>;
  return matchMaker.remoteRoomCall<Room>(roomId, "answerSaveRooms", [call], TIMEOUT_MS[call.type]);
}
