// Every private API of Colyseus that the engine relies on, and the check that they are there.
import type { Client, IRoomCache, Room } from "@colyseus/core";

// ---- @colyseus/core ----

/** What Colyseus keeps private on a room. */
export type RoomInternals = {
  /** Runs after every constructor and before `onCreate`. It binds `messages` and the plugins. */
  __init(): void;
  /** A `RoomInternalState`. Disposal starts some time before `onDispose` is called. */
  _internalState: number;
  /** The room as matchmaking sees it. */
  _listing: IRoomCache;
  /** Takes one frame from a client, and decodes its header outside any `try`. */
  _onMessage(client: Client, frame: Buffer): void;
  /** Every seat is made here, whichever way it was asked for. */
  _reserveSeat(
    sessionId: string,
    options?: unknown,
    auth?: unknown,
    seconds?: number,
    isForReconnection?: boolean,
  ): Promise<boolean>;
};

export function internalsOf(room: Room): RoomInternals {
  return room as unknown as RoomInternals;
}
