import { setImmediate as nextTurn } from "node:timers/promises";
import {
  CloseCode,
  Room,
  type RoomException,
  RoomInternalState,
  type RoomMethodName,
  type RoomOptions,
} from "@colyseus/core";
import { isSaveError, SaveError } from "../errors.ts";
import type { OpenSave } from "../saves/openSave.ts";
import type { SaveStatus } from "../saves/unsaved.ts";
import { errorReply, Opening, type RoomCall, type RoomReply } from "./roomCall.ts";

export type CloseReason = "shutdown" | "lost" | "aborted" | "deleted";

/** Throwing in these is how a room turns a client away, and leaves no step half made. */
const REFUSING_METHODS: readonly RoomMethodName[] = ["onCreate", "onAuth", "onJoin", "onReconnect"];
const UNWRITTEN = ["write-failed", "unavailable"] as const;

/**
 * A room that holds one save. `SaveRooms` creates it with the game restored in `save.live`.
 * Use `onOpen` and `onClose` in place of `onCreate` and `onDispose`.
 */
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
  #finishing: Promise<void> | undefined;
  #isOpen = false;

  /** Clients cannot find or create these rooms: a seat comes only from `SaveRooms.reserveSeat`. */
  static override async onAuth(): Promise<unknown> {
    return false;
  }

  /** The game is restored. `options` are those given to `defineRoom`. */
  protected onOpen?(options: unknown): void | Promise<void>;
  /** A restore has put a new game in `save.live`. Admit the connected players to it. */
  protected onReplace?(): void;
  protected onSaveStatus?(status: SaveStatus): void;
  /** Stop stepping the game. Its last write follows. */
  protected onClose?(): void;

  get save(): OpenSave<World, Character, Summary> {
    return this.#opened().save;
  }

  /** Closes the room without capturing the game again. Call it when a step has thrown. */
  abort(error: unknown): void {
    if (!this.#isClosing()) {
      const fields = { saveId: this.save.id, err: error };
      this.#opened().saves.logger.error(fields, "Closing a room after an error");
    }
    this.save.abandon();
    this.#close("aborted");
  }

  override onUncaughtException(error: RoomException, method: RoomMethodName): void {
    // A handler that awaited a failed checkpoint harmed nothing, and closing would lose progress.
    const isUnwritten = UNWRITTEN.some((code) => isSaveError(error.cause, code));
    if (isUnwritten || REFUSING_METHODS.includes(method)) return;
    this.abort(error);
  }

  override async onCreate(options: object): Promise<void> {
    if (!("opening" in options && options.opening instanceof Opening)) {
      throw new Error("A durable room is opened by SaveRooms.reserveSeat.");
    }
    this.#opening = options.opening;
    this.save.listener = {
      onStatus: (status) => this.#isOpen && this.onSaveStatus?.(status),
      onWanted: () => this.#close("shutdown"),
      onReplace: () => this.onReplace?.(),
      onBroken: (error) => this.#close(isSaveError(error, "ownership-lost") ? "lost" : "aborted"),
    };
    try {
      await this.onOpen?.(options);
    } catch (error) {
      this.save.abandon();
      throw error;
    }
    this.#isOpen = true;
  }

  override onDispose(): Promise<void> {
    this.#finishing ??= this.#finish();
    return this.#finishing;
  }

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
    const { saves, save, reserveSeat } = this.#opened();
    switch (call.type) {
      case "ping":
        return undefined;
      case "seat":
        if (!this.hasReachedMaxClients()) return reserveSeat(call.auth);
        throw new SaveError("full", `The party is full: ${this.maxClients} can play at once.`);
      case "method":
        return Reflect.apply(Reflect.get(this, call.method) as () => unknown, this, call.args);
      case "replace":
        return save.adopt(await saves.prepare(save.id, call.request));
      case "delete":
        // Fails here, with the room still open, if the game cannot be kept for an undelete.
        await save.flush();
        this.#close("deleted");
        await save.released;
        return saves.delete(save.id);
    }
  }

  #opened(): Opening<World, Character, Summary> {
    if (!this.#opening) throw new Error("A room has no save before onOpen.");
    return this.#opening;
  }

  /** Colyseus keeps this private, and starts disposing some time before it calls `onDispose`. */
  #lifeStage(): unknown {
    return Reflect.get(this, "_internalState");
  }

  #isClosing(): boolean {
    return this.#finishing !== undefined || this.#lifeStage() === RoomInternalState.DISPOSING;
  }

  #close(reason: CloseReason): void {
    if (this.#isClosing()) return;
    if (this.#lifeStage() === RoomInternalState.CREATING) {
      // Colyseus cannot disconnect a room that it is still creating.
      setTimeout(() => this.#close(reason), 10);
      return;
    }
    void this.disconnect(this.closeCodes[reason]);
  }

  async #finish(): Promise<void> {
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
    await this.save.close();
  }
}
