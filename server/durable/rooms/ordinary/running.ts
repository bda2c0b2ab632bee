import { matchMaker, type Room } from "@colyseus/core";
import type { SaveEngine } from "../../engine/saveEngine.ts";
import type { RoomSaves } from "./roomSaves.ts";

/** What the process knows of a room that has a save. */
export interface KeptRoom {
  readonly room: Room;
  /** Whether it is listed, and takes clients. */
  readonly isLive: boolean;
  /** Resolves when it has opened, or else when its save can be opened again. */
  readonly settled: Promise<void>;
  /** Once the room has stopped: resolves with whether its last write has landed. */
  readonly written: Promise<boolean> | undefined;
}

/** What a room needs of the process. */
export interface RoomHost {
  readonly saves: SaveEngine;
  readonly roomSaves: RoomSaves;
  /** By save: sees its room as restored, before any hook hears of a dropped connection. */
  readonly watchers: Map<string, (room: Room) => void>;
  open(roomId: string): Promise<Room | undefined>;
  /** Throws `held` if another room of this process has the save. */
  enrol(saveId: string, kept: KeptRoom): void;
  release(saveId: string): void;
  /** Opens the save's room at that date, or with `undefined` no longer does. */
  planWake(saveId: string, wakeAt: number | undefined): void;
  /** Resolves once every room of this process that has stopped has made its last write. */
  allWritten(): Promise<void>;
}

/** Colyseus has one matchmaker for the whole process, and makes rooms with no arguments. */
export const running: { rooms?: RoomHost } = {};

export function runningRooms(): RoomHost {
  if (running.rooms) return running.rooms;
  throw new Error("A durable room needs `await restoreRooms(server, { store })` before `listen`.");
}

export const isShuttingDown = () => matchMaker.state === matchMaker.MatchMakerState.SHUTTING_DOWN;
