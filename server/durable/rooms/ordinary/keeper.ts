import { setImmediate as nextTurn } from "node:timers/promises";
import { ClientState, CloseCode, matchMaker, type RegisteredHandler, Room } from "@colyseus/core";
import { internalsOf } from "../../colyseusInternals.ts";
import { deferred, endsWithin } from "../../concurrency.ts";
import type { HeldSave } from "../../engine/heldSave.ts";
import { SaveError } from "../../errors.ts";
import { containFailures } from "../containFailures.ts";
import { intercept, whenConstructed } from "../intercept.ts";
import { AlarmClock } from "./alarms.ts";
import { containSteps, logFailure } from "./containSteps.ts";
import type { Phase } from "./document.ts";
import { FrameGate } from "./frameGate.ts";
import type { OrdinaryRoom } from "./members.ts";
import { type OpeningRoom, openRoom } from "./opening.ts";
import { DEFAULTS, type DurableOptions } from "./options.ts";
import { RandomStream } from "./randomStream.ts";
import type { RoomSource } from "./roomSource.ts";
import { RoomTime } from "./roomTime.ts";
import { isShuttingDown, type KeptRoom, type RoomHost, runningRooms } from "./running.ts";
import { Seats } from "./seats.ts";
import { asServerError } from "./serverError.ts";
import { admitsKey } from "./worlds.ts";

/** How often a room is searched for changes that it has sent to nobody. */
const POLL_MS = 500;
/** What clients were shown is stored already, so a shutdown need not wait for a failing disk. */
const SHUTDOWN_PATIENCE_MS = 4000;

const keepers = new WeakMap<object, RoomKeeper>();
const followedHandlers = new WeakSet<RegisteredHandler>();

export const keeperOf = (room: object | undefined) => room && keepers.get(room);

/**
 * Takes one room through its life. A room that ends runs its own hooks, and its save is deleted or
 * put to sleep. A room that is suspended runs none of them: its save stays as a crash would leave it.
 */
export class RoomKeeper implements KeptRoom, OpeningRoom {
  readonly time = new RoomTime();
  readonly random: RandomStream;
  readonly alarms = new AlarmClock(this.time, (name, data) => this.#ring(name, data));
  // Set before onCreate, which is before anything can reach the room.
  seats!: Seats;
  rooms!: RoomHost;

  id = "";
  key: string | undefined;
  restoredFrom: Phase | undefined;
  hasBegun = false;
  source: RoomSource | undefined;
  save: HeldSave | undefined;

  written: Promise<boolean> | undefined;

  /** Resolves when the room is gone, and its save can be opened again. */
  readonly released = deferred<void>();

  readonly #gate: FrameGate;
  readonly #started = deferred<void>();
  #stage: "opening" | "live" | "ending" | "suspended" = "opening";
  #poll: NodeJS.Timeout | undefined;

  constructor(
    readonly room: OrdinaryRoom,
    readonly options: DurableOptions,
  ) {
    const { maxHeldBytes = DEFAULTS.maxHeldBytes, graceSeconds = DEFAULTS.graceSeconds } = options;
    this.random = new RandomStream(options.seed);
    this.#gate = new FrameGate(maxHeldBytes, () => this.#overflow());
    keepers.set(room, this);
    containFailures(room);
    whenConstructed(room, () => {
      if (!room.onUncaughtException) containSteps(room);
      this.seats = new Seats(room, this.time, graceSeconds * 1000);
      this.#followLife();
      this.#followClients();
    });
  }

  get isLive(): boolean {
    return this.#stage === "live" && matchMaker.getLocalRoomById(this.room.roomId) === this.room;
  }

  get settled(): Promise<void> {
    const { promise: released } = this.released;
    return this.#stage === "opening" ? Promise.race([this.#started.promise, released]) : released;
  }

  enrol(saveId: string): void {
    this.rooms.enrol(saveId, this);
    this.id = saveId;
  }

  inPlay(): { save: HeldSave; source: RoomSource } {
    const { save, source } = this;
    if (save && source && !this.written && this.#stage !== "opening") return { save, source };
    const when = this.#stage === "opening" ? "until it has opened" : "any more";
    throw new SaveError("unavailable", `The room is not being saved ${when}.`);
  }

  /** Stores the room as it is, and leaves it to whichever process its clients reach next. */
  suspend(): void {
    const { save, source, room } = this;
    if (this.#stage !== "live" || !save || !source) return;
    this.#stage = "suspended";
    this.#gate.whenStored = undefined;
    this.#freeze(save, source);
    this.seats.abandon();
    this.written = this.#close(save);
    void Room.prototype.disconnect.call(room, CloseCode.MAY_TRY_RECONNECT);
    // Colyseus would wait for unused seats, and for hooks that are now never going to end.
    internalsOf(room)._events.emit("dispose");
  }

  #followLife(): void {
    const { room } = this;
    intercept(room, "onCreate", async (onCreate, options) => {
      this.rooms = runningRooms();
      const handler = matchMaker.getHandler(room.roomName);
      if (!followedHandlers.has(handler)) handler.on("create", (made) => keeperOf(made)?.start());
      followedHandlers.add(handler);
      await openRoom(this, onCreate, options).catch((error) => {
        // Not every version of Colyseus disposes of a room whose `onCreate` has failed.
        internalsOf(room)._events.emit("dispose");
        throw asServerError(error);
      });
      const { save } = this;
      this.#gate.whenStored = (send) => {
        save?.commit();
        save?.gate.pass(send);
      };
    });
    intercept(room, "onDispose", (onDispose) => this.#dispose(onDispose));
    intercept(room, "onBeforeShutdown", (onBeforeShutdown) => {
      void logFailure(onBeforeShutdown);
      this.suspend();
    });
    // A shutdown begins by locking every room.
    intercept(room, "lock", async (lock, ...args) =>
      isShuttingDown() ? undefined : lock(...args),
    );
    intercept(room, "disconnect", (disconnect, code?) => {
      if (isShuttingDown()) this.suspend();
      else if (this.#stage === "live") {
        this.#stage = "ending";
        if (this.key === undefined) this.source?.enter("closing");
      }
      return disconnect(code);
    });
  }

  #followClients(): void {
    const { room, seats, options } = this;
    const internals = internalsOf(room);
    intercept(internals, "_reserveSeat", async (reserve, ...seat) => {
      const { key } = this;
      const isOurs =
        !options.world || !key || admitsKey(room.roomName, options.world, seat[1], key);
      return isOurs && reserve(...seat);
    });
    intercept(internals, "_onJoin", (join, client, ...rest) => {
      this.#gate.guard(client);
      return join(client, ...rest);
    });
    intercept(internals, "_onMessage", (receive, client, frame) => {
      if (!this.#gate.hasDismissed(client)) receive(client, frame);
    });
    intercept(room, "onReconnect", async (onReconnect, client) => {
      await onReconnect(client);
      // Colyseus looks for a closed socket, and the gate has yet to close it.
      if (this.#gate.hasDismissed(client)) throw new Error("reconnection denied");
    });
    intercept(internals, "sendFullState", (sendFullState, client) => {
      // The others' pending patch would reach this client on top of the state that holds it.
      client.state = ClientState.JOINING;
      room.broadcastPatch();
      if (client.state !== ClientState.JOINING) return;
      client.state = ClientState.JOINED;
      if (seats.confirm(client)) this.source?.state.catchUp(client);
      else sendFullState(client);
    });
  }

  /** The room is listed, and clients can reach it. */
  start(): void {
    const { save, room } = this;
    if (this.#stage !== "opening" || !save) return;
    this.#stage = "live";
    this.#started.resolve();
    const leave = () => {
      this.source?.stop();
      this.suspend();
      this.#gate.cutAll();
    };
    save.listener = { onWanted: () => this.suspend(), onBroken: leave };
    this.#poll = setInterval(() => save.changed("progress"), POLL_MS).unref();
    this.alarms.start();
    this.seats.resume();
    if (this.restoredFrom === "closing") void room.disconnect();
  }

  #ring(name: string, data: unknown): void {
    void logFailure(() => {
      if (this.room.onAlarm) return this.room.onAlarm(name, data);
      throw new Error(`Alarm "${name}" has rung, and the room has no onAlarm.`);
    });
    this.save?.commit();
  }

  #overflow(): void {
    if (this.#stage === "live") {
      const message =
        "The store is stalled, so a room's clients are disconnected until it recovers";
      this.rooms.saves.logger.error({ saveId: this.id }, message);
      // Its clients may have given up by then, but its alarms have not.
      void this.released.promise.then(() => this.rooms.planWake(this.id, Date.now()));
    }
    this.suspend();
    this.#gate.whenStored = undefined;
    this.#gate.cutAll();
  }

  #freeze(save: HeldSave, source: RoomSource): void {
    clearInterval(this.#poll);
    this.alarms.stop();
    try {
      source.freeze();
    } catch (error) {
      this.rooms.saves.logger.error(
        { saveId: this.id, err: error },
        "A room can no longer be saved",
      );
      save.abandon();
    }
  }

  async #close(save: HeldSave): Promise<boolean> {
    const closed = save.close();
    while (!(await endsWithin(closed, SHUTDOWN_PATIENCE_MS))) {
      if (!isShuttingDown()) continue;
      this.rooms.saves.logger.error({ saveId: this.id }, "A room's last write did not land");
      save.abandon();
      return false;
    }
    return closed;
  }

  async #dispose(onDispose: () => unknown): Promise<void> {
    try {
      if (this.#stage === "opening" && (this.restoredFrom || !this.save))
        await this.#giveUp(onDispose);
      else if (this.#stage === "suspended") await this.#leave();
      else await this.#end(onDispose);
    } finally {
      if (this.id) this.rooms.release(this.id);
      this.released.resolve();
    }
  }

  /** It never opened. An old save stays as it was, and so its room is not over. */
  async #giveUp(onDispose: () => unknown): Promise<void> {
    this.seats.abandon();
    this.source?.stop();
    this.save?.abandon();
    if (this.hasBegun)
      await logFailure(this.restoredFrom ? () => this.room.onSuspend?.() : onDispose);
    await this.save?.released;
  }

  async #leave(): Promise<void> {
    await logFailure(() => this.room.onSuspend?.());
    await this.written;
    // Clients that left earlier would come back to this process, which is still listening.
    if (isShuttingDown()) await this.rooms.allWritten();
    this.#gate.cutAll();
  }

  async #end(onDispose: () => unknown): Promise<void> {
    const { save, source, rooms, id } = this;
    if (!save || !source) return;
    this.#stage = "ending";
    this.alarms.stop();
    // Lets the onLeave of those who were being waited for run first.
    await nextTurn();
    await logFailure(onDispose);
    this.seats.clear();
    const { wakeAt } = source.enter(this.key === undefined ? "ended" : "asleep");
    this.#freeze(save, source);
    const written = this.#close(save);
    this.written = written;
    this.#gate.whenStored = (send) => void written.then((isWritten) => isWritten && send());

    if (!(await written)) this.#gate.cutAll();
    else if (this.key !== undefined) rooms.planWake(id, wakeAt);
    else await rooms.saves.delete(id);
  }
}
