import { Client, type Room, type SeatReservation } from "@colyseus/sdk";
import type { Outcome } from "../../shared/protocol/actions.ts";
import {
  ClientMessage,
  type Notice,
  ServerMessage,
  type Welcome,
} from "../../shared/protocol/messages.ts";
import { GameState } from "../../shared/protocol/state/game.ts";
import type { Sync } from "../../shared/protocol/tick.ts";
import { StateFollower } from "./stateFollower.ts";

/** Ticks come 20 times a second, so this many silent checks mean that the server is gone. */
const SILENCE_CHECK_MS = 500;
const SILENT_CHECKS = 6;
const JOIN_TIMEOUT_MS = 5000;
/** A manual save waits for the disk, however slow. */
const REQUEST_TIMEOUT_MS = 30_000;
export const NO_ANSWER: Outcome = { ok: false, reason: "The server did not answer." };

export interface ConnectionListener {
  tick(state: GameState, welcome: Welcome, sync: Sync | undefined): void;
  notice(notice: Notice): void;
  closed(code: number | undefined): void;
}

/** One stay in a room, from taking a seat until the socket closes or goes silent. */
export class Connection {
  /** The SDK gives up on a request only when the socket closes, which a dead link delays. */
  private readonly awaited = new Set<(outcome: Outcome) => void>();
  private silentChecks = 0;
  private readonly watchdog = setInterval(() => {
    if (++this.silentChecks >= SILENT_CHECKS) this.end(undefined);
  }, SILENCE_CHECK_MS);

  static async open(
    url: string,
    seat: SeatReservation,
    listener: ConnectionListener,
  ): Promise<Connection> {
    const joining = new Client(url).consumeSeatReservation(seat, GameState);
    const timeout = AbortSignal.timeout(JOIN_TIMEOUT_MS);
    const room = await new Promise<Room>((resolve, reject) => {
      timeout.onabort = () => reject(timeout.reason);
      joining.then((joined) => (timeout.aborted ? void joined.leave() : resolve(joined)), reject);
    });
    return new Connection(room, listener);
  }

  private constructor(
    readonly room: Room,
    private readonly listener: ConnectionListener,
  ) {
    // Rooms do not outlive their process, so every return is a fresh join.
    room.reconnection.enabled = false;
    let welcome: Welcome | undefined;
    const follower = new StateFollower(room.state, (sync) => {
      this.silentChecks = 0;
      if (welcome) listener.tick(room.state, welcome, sync);
    });
    room.onMessage(ServerMessage.welcome, (message: Welcome) => {
      welcome = message;
    });
    room.onMessage(ServerMessage.notice, listener.notice);
    room.onMessage(ServerMessage.tick, (bytes: Uint8Array) => follower.onTick(bytes));
    room.onStateChange(() => follower.onPatch());
    room.onLeave((code) => this.end(code));
  }

  sendInput(bytes: Uint8Array): void {
    this.room.sendBytes(ClientMessage.input, bytes);
  }

  request(type: string, payload?: unknown): Promise<Outcome> {
    return new Promise((resolve) => {
      this.awaited.add(resolve);
      void this.room
        .request<unknown, Outcome>(type, payload, { timeout: REQUEST_TIMEOUT_MS })
        .then(resolve, () => resolve(NO_ANSWER))
        .then(() => this.awaited.delete(resolve));
    });
  }

  /** Resolves once the server has let the character go, or has been given up on. */
  leave(): Promise<void> {
    return new Promise((resolve) => {
      this.listener.closed = () => resolve();
      this.room.leave();
    });
  }

  private end(code: number | undefined): void {
    clearInterval(this.watchdog);
    for (const answer of this.awaited) answer(NO_ANSWER);
    this.room.removeAllListeners();
    if (this.room.connection.isOpen) this.room.connection.close();
    this.listener.closed(code);
  }
}
