import { matchMaker } from "@colyseus/core";
import type { DurableRooms } from "./durableRooms.ts";

/** Colyseus has one matchmaker for the whole process, and makes rooms with no arguments. */
export const running: { rooms?: DurableRooms } = {};

export function runningRooms(): DurableRooms {
  if (running.rooms) return running.rooms;
  throw new Error("A durable room needs `await restoreRooms(server, { store })` before `listen`.");
}

export const isShuttingDown = () => matchMaker.state === matchMaker.MatchMakerState.SHUTTING_DOWN;
