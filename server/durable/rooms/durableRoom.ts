import { setImmediate as nextTurn } from "node:timers/promises";
import {
  CloseCode,
  ErrorCode,
  Room,
  type RoomException,
  RoomInternalState,
  type RoomMethodName,
  type RoomOptions,
  ServerError,
} from "@colyseus/core";
import { internalsOf } from "../colyseusInternals.ts";
import type { SaveStatus } from "../engine/urgency.ts";
import { isSaveError, SaveError } from "../errors.ts";
import type { OpenSave } from "../saves/openSave.ts";
import type { RecordLabel } from "../store/records.ts";
import { containFailures } from "./containFailures.ts";
import { intercept, whenConstructed } from "./intercept.ts";
import { errorReply, Opening, type RoomCall, type RoomReply } from "./roomCall.ts";
import { SeatRoute } from "./seatRoute.ts";

export type CloseReason = "shutdown" | "lost" | "aborted" | "deleted";

/** Throwing in these may leave a step half made. In any other, it concerns one client. */
const STEPPING_METHODS: readonly RoomMethodName[] = [
  "setTimestep",
  "setFixedTimestep",
  "setInterval",
  "setTimeout",
];
const UNWRITTEN = ["write-failed", "unavailable"] as const;

/** A room that holds one save. `SaveRooms` creates it with the game restored in `save.live`. */
export abstract class DurableRoom<
  World,
  Character,
  Summary = unknown,
  Options extends RoomOptions = RoomOptions,
> extends Room<Options> {
  /** What clients are disconnected with. After all but `deleted` they should ask for a new seat. */
  closeCodes: Record<CloseReason, number> = {
    shutdown: CloseCode.SERVER_SHUTDOWN,
    lost: CloseCode.SERVER_SHUTDOWN,
    aborted: CloseCode.WITH_ERROR,
    deleted: CloseCode.CONSENTED,
  };

  #opening: Opening<World, Character, Summary> | undefined;
  // Set before onCreate, which is before anything can reach the room.
  #seats!: SeatRoute;
  #opened: Promise<void> | undefined;
  #finishing: Promise<void> | undefined;
  #isOpen = false;

  constructor() {
    super();
    containFailures(this);
    whenConstructed(this, () => {
      const room: Room = this;
      this.#seats = new SeatRoute(room);
      intercept(room, "onCreate", (onCreate, options) => this.#create(onCreate, options));
      intercept(room, "onDispose", (onDispose) => (this.#finishing ??= this.#finish(onDispose)));
    });
  }

  /** The game is restored. `options` are those given to `defineRoom`. */
  protected onOpen?(options: unknown): void | Promise<void>;
  /** A restore has put a new game in `save.live`. Admit the connected players to it. */
  protected onReplace?(undo: RecordLabel): void;
  protected onSaveStatus?(status: SaveStatus): void;
  /** Stop stepping the game. Its last write follows. */
  protected onClose?(): void;

  get save(): OpenSave<World, Character, Summary> {
    return this.#parts().save;
  }

  /** Closes the room without capturing the game again. Call it when a step has thrown. */
  abort(error: unknown): void {
    if (!this.#isClosing()) {
      const fields = { saveId: this.save.id, err: error };
      this.#parts().saves.logger.error(fields, "Closing a room after an error");
    }
    this.save.abandon();
    this.#close("aborted");
  }

  override onUncaughtException(error: RoomException, method: RoomMethodName): void {
    // A timer that awaited a failed checkpoint harmed nothing, and closing would lose progress.
    const isUnwritten = UNWRITTEN.some((code) => isSaveError(error.cause, code));
    if (STEPPING_METHODS.includes(method) && !isUnwritten) this.abort(error);
  }

  /** An override need not call this: `onOpen` then follows it. */
  override onCreate(options: object): void | Promise<void> {
    this.#opened ??= Promise.resolve(this.onOpen?.(options));
    return this.#opened;
  }

  /** An override runs after `onClose`, and the last write waits for it. */
  override onDispose(): void | Promise<void> {}

  override onBeforeShutdown(): void {
    this.#close("shutdown");
  }

  override disconnect(closeCode: number = CloseCode.CONSENTED): Promise<unknown> {
    // With clients in it, Colyseus would keep the room until every unused seat had expired.
    for (const { sessionId } of [...this.clients]) this.kickClient(sessionId, closeCode);
    // Not left to Colyseus, which first waits for its driver: the last write must not need Redis.
    void this.onDispose();
    return super.disconnect(closeCode);
  }

  /** The one way in for `SaveRooms`, from this process or another. */
  async answerSaveRooms(call: RoomCall): Promise<RoomReply> {
    if (this.#isClosing()) return { type: "closing" };
    try {
      return { type: "value", value: await this.#answer(call) };
    } catch (error) {
      return errorReply(error);
    }
  }

  async #answer(call: RoomCall): Promise<unknown> {
    const { saves, save } = this.#parts();
    switch (call.type) {
      case "ping":
        return undefined;
      case "seat":
        if (!this.hasReachedMaxClients()) return this.#seats.reserve(call.auth);
        throw new SaveError("full", `The party is full: ${this.maxClients} can play at once.`);
      case "method":
        return Reflect.apply(Reflect.get(this, call.method) as () => unknown, this, call.args);
      case "replace":
        return saves.applyTo(save, call.request);
      case "label":
        return saves.label(save.id, call.sequence, call.annotation, save);
      case "delete":
        // Fails here, with the room still open, if the game cannot be kept for an undelete.
        await save.flush();
        this.#close("deleted");
        await save.released;
        return saves.delete(save.id);
    }
  }

  #parts(): Opening<World, Character, Summary> {
    if (!this.#opening) throw new Error("A room has no save before onOpen.");
    return this.#opening;
  }

  async #create(onCreate: (options: object) => unknown, options: object): Promise<void> {
    if (!("opening" in options && options.opening instanceof Opening)) {
      throw new ServerError(ErrorCode.AUTH_FAILED, "A seat in this room comes from reserveSeat.");
    }
    this.#opening = options.opening;
    this.roomId = options.opening.roomId;
    this.save.listener = {
      onStatus: (status) => this.#isOpen && this.onSaveStatus?.(status),
      onWanted: () => this.#close("shutdown"),
      onReplace: (undo) => this.onReplace?.(undo),
      onBroken: (error) => this.#close(isSaveError(error, "ownership-lost") ? "lost" : "aborted"),
    };
    try {
      await this.setPrivate();
      await onCreate(options);
      await DurableRoom.prototype.onCreate.call(this, options);
    } catch (error) {
      this.save.abandon();
      throw error;
    }
    this.#isOpen = true;
  }

  #isClosing(): boolean {
    return (
      this.#finishing !== undefined ||
      internalsOf(this)._internalState === RoomInternalState.DISPOSING
    );
  }

  #close(reason: CloseReason): void {
    if (this.#isClosing()) return;
    if (internalsOf(this)._internalState === RoomInternalState.CREATING) {
      // Colyseus cannot disconnect a room that it is still creating.
      setTimeout(() => this.#close(reason), 10);
      return;
    }
    void this.disconnect(this.closeCodes[reason]);
  }

  async #finish(onDispose: () => unknown): Promise<void> {
    if (!this.#opening) return;
    // Lets the onLeave of clients that were just disconnected run first.
    await nextTurn();
    try {
      if (this.#isOpen) this.onClose?.();
    } catch (error) {
      this.#opening.saves.logger.error({ saveId: this.save.id, err: error }, "onClose threw");
      this.save.abandon();
    }
    this.#isOpen = false;
    try {
      await onDispose();
    } catch (error) {
      this.#opening.saves.logger.error({ saveId: this.save.id, err: error }, "onDispose threw");
    }
    await this.save.close();
  }
}
