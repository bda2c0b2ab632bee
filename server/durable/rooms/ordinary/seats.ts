import {
  type Client,
  CloseCode,
  Deferred,
  ErrorCode,
  matchMaker,
  type Room,
  ServerError,
} from "@colyseus/core";
import type { StateView } from "@colyseus/schema";
import { internalsOf, type RoomInternals } from "../../colyseusInternals.ts";
import { toJson } from "../../schema/index.ts";
import { copyJson } from "../../store/diff.ts";
import { intercept } from "../intercept.ts";
import { ChangedKeys } from "./changedKeys.ts";
import { logFailure } from "./containSteps.ts";
import type { SavedSeat } from "./document.ts";
import { after, type RoomTime } from "./roomTime.ts";
import { type Belongings, standIn } from "./standIn.ts";

type Seat = Omit<SavedSeat, "tokens"> & {
  client: Client;
  /** The token that it came back with, until it confirms the one that it was given then. */
  presented?: string;
  isLeaving?: boolean;
  reconnection?: Deferred<Client>;
  /** Only for a stand-in: ends the engine's own wait for it. */
  cancelGrace?: () => void;
};

export type RestoredSeats = {
  saved: Record<string, SavedSeat>;
  belongings: Record<string, Belongings | undefined>;
  views?: ReadonlyMap<string, StateView>;
};

/** Who has a place in a room, from `onJoin` until `onLeave` has ended, whether connected or not. */
export class Seats {
  readonly #seats = new Map<string, Seat>();
  readonly #presented = new WeakMap<Client, string>();
  readonly #internals: RoomInternals;
  readonly changes = new ChangedKeys("seats", (sessionId) => this.#toSaved(sessionId));
  #isAbandoned = false;

  constructor(
    private readonly room: Room,
    private readonly time: RoomTime,
    private readonly graceMs: number,
  ) {
    this.#internals = internalsOf(room);
    this.#followJoins();
    this.#followLeaves();
    intercept(room, "allowReconnection", (allow, client, seconds) => {
      const [seat, reconnection] = [this.#seatOf(client), allow(client, seconds)];
      // A refusal is a plain promise.
      if (seat && reconnection instanceof Deferred) this.#markAway(seat, reconnection, seconds);
      return reconnection;
    });
  }

  get size(): number {
    return this.#seats.size;
  }

  get isAnyAway(): boolean {
    for (const { awayUntilMs } of this.#seats.values()) if (awayUntilMs !== undefined) return true;
    return false;
  }

  *views(): Iterable<[string, StateView]> {
    for (const [sessionId, { client }] of this.#seats)
      if (client.view) yield [sessionId, client.view];
  }

  /** Only of those who have any: it is compared at every commit. */
  belongings(): Record<string, Belongings> {
    const all: Record<string, Belongings> = {};
    for (const [sessionId, { client }] of this.#seats) {
      const { auth, userData } = client;
      if (auth !== undefined || userData !== undefined) all[sessionId] = { auth, userData };
    }
    return all;
  }

  /** The client has its new token. Says whether it was coming back, with a state of its own. */
  confirm(client: Client): boolean {
    const seat = this.#seatOf(client);
    if (seat?.presented === undefined) return false;
    this.#update(seat, { presented: undefined });
    return true;
  }

  /** Holds each saved seat for its client. Call it in `onCreate`, and `resume` once the room is listed. */
  restore({ saved, belongings, views }: RestoredSeats, isSameSchema: boolean): void {
    const { _inputController: inputs, _reconnections: reconnections } = this.#internals;
    for (const [sessionId, { tokens, ...rest }] of Object.entries(saved)) {
      const [reconnectionToken, presented] = tokens;
      const own = { ...belongings[sessionId], view: views?.get(sessionId), reconnectionToken };
      const client = standIn(sessionId, own);
      inputs?.allocate(client);
      inputs?.register(sessionId, client);
      // Before it has a seat, so that this does not count as the room's own wait.
      const reconnection = this.room.allowReconnection(client, "manual");
      // The crash may have come between storing the new token and delivering it.
      if (presented) reconnections[presented] = [sessionId, reconnection];
      const seat: Seat = { ...rest, client, presented, isLeaving: tokens.length === 0 };
      if (!isSameSchema) seat.needsHandshake = true;
      this.#seats.set(sessionId, seat);
      this.#watch(seat, reconnection);
      matchMaker.stats.local.ccu++;
    }
  }

  /** Tells the room that the restored seats' connections have dropped, and starts waiting for them. */
  resume(): void {
    for (const seat of [...this.#seats.values()]) {
      const { client, reconnection, isLeaving: wasLeaving } = seat;
      if (!reconnection || this.room.clients.includes(client)) continue;
      this.#startGrace(seat);
      // With no `onDrop`, a drop is an `onLeave`. That waits, unless it was already under way.
      if (!wasLeaving && (this.room.onDrop || seat.awayUntilMs !== undefined)) this.#drop(client);
      else reconnection.catch(() => setImmediate(() => this.#drop(client, wasLeaving)));
    }
  }

  /** A rollback readmits and expels nobody, so the room is told who has come and gone since. */
  reconcile({ saved, belongings }: RestoredSeats): void {
    const gone = Object.keys(saved).filter((sessionId) => !this.#seats.has(sessionId));
    const come: Seat[] = [];
    for (const [sessionId, seat] of this.#seats) {
      if (Object.hasOwn(saved, sessionId)) seat.client.userData = belongings[sessionId]?.userData;
      else if (!seat.isLeaving || seat.reconnection) come.push(seat);
    }
    for (const sessionId of gone) {
      const client = standIn(sessionId, { ...belongings[sessionId] });
      void logFailure(() => this.room.onLeave?.(client, CloseCode.CONSENTED));
    }
    for (const { client, options } of come) {
      void logFailure(() => this.room.onJoin?.(client, structuredClone(options), client.auth));
    }
  }

  /** The room goes on elsewhere. No hook hears of what follows, and no wait ends. */
  abandon(): void {
    this.#isAbandoned = true;
    const { _reconnections: reconnections, _reservedSeatTimeouts: timeouts } = this.#internals;
    for (const token of Object.keys(reconnections)) delete reconnections[token];
    for (const timeout of Object.values(timeouts)) clearTimeout(timeout);
    for (const { reconnection, cancelGrace } of this.#seats.values()) {
      cancelGrace?.();
      if (reconnection) matchMaker.stats.local.ccu--;
    }
  }

  /** The room has ended, and nobody can come back. */
  clear(): void {
    for (const seat of this.#seats.values()) this.#remove(seat.client);
  }

  #followJoins(): void {
    intercept(this.#internals, "_onJoin", async (join, client, context, connection) => {
      const { reconnectionToken, skipHandshake } = connection ?? {};
      if (skipHandshake && this.#seats.get(client.sessionId)?.needsHandshake) {
        const message = "The room's schema has changed. Join afresh.";
        throw new ServerError(ErrorCode.MATCHMAKE_EXPIRED, message);
      }
      if (reconnectionToken) this.#presented.set(client, reconnectionToken);
      await join(client, context, connection);
      // The room may have chosen a token of its own.
      this.changes.add(client.sessionId);
    });
    intercept(this.room, "onJoin", async (onJoin, client, options, auth) => {
      if (this.#isAbandoned) return;
      requireSavable(client, "auth");
      if (!this.#seatOf(client)) {
        this.#seats.set(client.sessionId, { client, options: copyJson(options, ["options"]) });
        this.changes.add(client.sessionId);
      }
      await onJoin(client, options, auth);
      requireSavable(client, "userData");
    });
  }

  #followLeaves(): void {
    if (this.room.onDrop) {
      intercept(this.room, "onDrop", (onDrop, ...args) =>
        this.#isAbandoned ? undefined : onDrop(...args),
      );
    }
    intercept(this.room, "onLeave", async (onLeave, client, code?) => {
      if (this.#isAbandoned) return;
      const seat = this.#seatOf(client);
      if (seat) this.#update(seat, { isLeaving: true });
      await onLeave(client, code);
      if (!seat?.reconnection) this.#remove(client);
    });
    // For an `onLeave` that allowed a reconnection and did not wait for it.
    this.#internals._events.on("leave", (client: Client) => this.#remove(client));
  }

  #markAway(seat: Seat, reconnection: Deferred<Client>, seconds: number | "manual"): void {
    if (seat.reconnection !== reconnection) this.#watch(seat, reconnection);
    if (seat.awayUntilMs !== undefined) return;
    const waitMs = Number(seconds) * 1000;
    const awayUntilMs = Number.isFinite(waitMs) ? this.time.nowMs + waitMs : "manual";
    this.#update(seat, { awayUntilMs });
    if (seat.cancelGrace) this.#startGrace(seat);
  }

  #watch(seat: Seat, reconnection: Deferred<Client>): void {
    this.#update(seat, { reconnection });
    const settle = (outcome: Partial<Seat>) => {
      seat.cancelGrace?.();
      if (seat.presented) delete this.#internals._reconnections[seat.presented];
      const over = { reconnection: undefined, awayUntilMs: undefined, cancelGrace: undefined };
      this.#update(seat, { ...over, ...outcome });
    };
    reconnection.then(
      (client) => {
        const presented = this.#presented.get(client);
        settle({ client, presented, isLeaving: false, needsHandshake: undefined });
      },
      () => settle({ isLeaving: true }),
    );
  }

  /** The room's own window holds if it is the longer: the SDK needs a few seconds to notice. */
  #startGrace(seat: Seat): void {
    const { awayUntilMs = 0, isLeaving, reconnection } = seat;
    const ownMs = awayUntilMs === "manual" ? Infinity : awayUntilMs - this.time.nowMs;
    const waitMs = isLeaving && seat.awayUntilMs === undefined ? 0 : Math.max(ownMs, this.graceMs);
    seat.cancelGrace?.();
    seat.cancelGrace = after(waitMs, () => reconnection?.reject(false));
  }

  /** Colyseus's own way out, which calls the hooks, unlocks the room and disposes of an empty one. */
  #drop(client: Client, isFinal = false): void {
    this.room.clients.push(client);
    void this.#internals._onLeave(
      client,
      isFinal ? CloseCode.CONSENTED : CloseCode.ABNORMAL_CLOSURE,
    );
  }

  #seatOf(client: Client): Seat | undefined {
    const seat = this.#seats.get(client.sessionId);
    return seat?.client === client ? seat : undefined;
  }

  #update(seat: Seat, changes: Partial<Seat>): void {
    Object.assign(seat, changes);
    this.changes.add(seat.client.sessionId);
  }

  #remove(client: Client): void {
    if (!this.#seatOf(client)) return;
    this.#seats.delete(client.sessionId);
    this.changes.add(client.sessionId);
  }

  #toSaved(sessionId: string): unknown {
    const seat = this.#seats.get(sessionId);
    if (!seat) return undefined;
    const { client, presented, options, awayUntilMs, needsHandshake } = seat;
    const tokens = presented ? [client.reconnectionToken, presented] : [client.reconnectionToken];
    const isGoing = seat.isLeaving && awayUntilMs === undefined;
    const saved: SavedSeat = {
      tokens: isGoing ? [] : tokens,
      options,
      awayUntilMs,
      needsHandshake,
    };
    return copyJson(saved, ["seats", sessionId]);
  }
}

/** Found at the join, it fails that join. Found by a commit, it would stop the room. */
function requireSavable(client: Client, field: keyof Belongings): void {
  toJson(client[field], `client.${field}`, () => 0);
}
