import { setTimeout as delay } from "node:timers/promises";
import { generateId, matchMaker } from "@colyseus/core";
import { endsWithin, KeyedQueue } from "../concurrency.ts";
import type { CheckpointChoice } from "../engine/history.ts";
import type { RestoreOptions } from "../engine/saveEngine.ts";
import { isValidKey } from "../engine/shelf.ts";
import { isSaveError, notFound, SaveError } from "../errors.ts";
import type { OpenSave } from "../saves/openSave.ts";
import type { Replaced, ReplaceOptions, ReplaceRequest, Saves } from "../saves/saves.ts";
import type { SaveDocument } from "../sections/index.ts";
import type { Annotation } from "../store/records.ts";
import { askRoom } from "./askRoom.ts";
import type { DurableRoom } from "./durableRoom.ts";
import { errorOf, Opening, type RoomCall, type RoomReply } from "./roomCall.ts";

type AnyRoom = DurableRoom<unknown, unknown>;
type MethodsOf<Room> = {
  [Key in keyof Room & string as Room[Key] extends (...args: never[]) => unknown
    ? Key
    : never]: Extract<Room[Key], (...args: never[]) => unknown>;
};

export type SaveRoomsOptions = {
  /** Rooms in this process, those still writing their last record included. Default 2,000. */
  maxRooms?: number;
};

type Held = { roomId: string; save: OpenSave<unknown, unknown> };

/** How long a request waits for a save that is passing from one room to the next. */
const HANDOVER_TIMEOUT_MS = 5000;
const HANDOVER_POLL_MS = 50;

/**
 * Exactly one room for each save in play. The store's claim is the lock, and it names the room, so
 * no Colyseus listing is ever trusted: a listing can outlive its room, or vanish before it.
 */
export class SaveRooms<Room = AnyRoom> {
  readonly #saves: Saves<unknown, unknown>;
  readonly #roomName: string;
  readonly #maxRooms: number;
  readonly #held = new Map<string, Held>();
  readonly #queue = new KeyedQueue();
  #opening = 0;
  #isShuttingDown = false;

  /** `roomName` is the name under which the server defines your `DurableRoom`. */
  constructor(saves: Saves<unknown, unknown>, roomName: string, options: SaveRoomsOptions = {}) {
    this.#saves = saves;
    this.#roomName = roomName;
    this.#maxRooms = options.maxRooms ?? 2000;
  }

  /** Rooms in this process. */
  get size(): number {
    return this.#held.size;
  }

  /** The saves that are open in this process, the one that has been open longest first. */
  get saveIds(): string[] {
    return [...this.#held.keys()];
  }

  has(saveId: string): boolean {
    return this.#held.has(saveId);
  }

  /** The room that has the save, in any process. Its id begins with that of its process and `_`. */
  async roomIdOf(saveId: string): Promise<string | undefined> {
    if (!isValidKey(saveId)) throw notFound(saveId);
    return this.#held.get(saveId)?.roomId ?? this.#saves.store.holderOf(saveId);
  }

  /** Closes the save's room in this process, as a shutdown would, so that it can open elsewhere. */
  async close(saveId: string): Promise<void> {
    const held = this.#held.get(saveId);
    if (held) matchMaker.getLocalRoomById(held.roomId)?.onBeforeShutdown();
    await held?.save.released;
  }

  /**
   * Opens the save's room if need be. The client passes the result to `consumeSeatReservation`,
   * and joins with `auth` as its `client.auth`. Whether it may is for the caller to decide.
   */
  reserveSeat(saveId: string, auth: object): Promise<matchMaker.ISeatReservation> {
    const call: RoomCall = { type: "seat", auth };
    return this.#route(saveId, call, async () => {
      const reply = await this.#ask(saveId, await this.#open(saveId), call);
      if (reply.type === "value") return reply.value as matchMaker.ISeatReservation;
      throw reply.type === "error" ? errorOf(reply) : busy(saveId);
    });
  }

  /** Calls a method of the save's room, with JSON arguments. Nothing if no room is open. */
  async call<Method extends keyof MethodsOf<Room> & string>(
    saveId: string,
    method: Method,
    ...args: Parameters<MethodsOf<Room>[Method]>
  ): Promise<Awaited<ReturnType<MethodsOf<Room>[Method]>> | undefined> {
    // Queued behind an opening in progress, but not holding the queue: the method may call back.
    const roomId = await this.#queue.run(saveId, () => this.roomIdOf(saveId));
    if (roomId === undefined) return undefined;
    const reply = await this.#ask(saveId, roomId, { type: "method", method, args });
    if (reply.type === "error") throw errorOf(reply);
    if (reply.type === "closing") return undefined;
    return reply.value as Awaited<ReturnType<MethodsOf<Room>[Method]>>;
  }

  /** Rolls the save back to a checkpoint. If it is being played, the players stay connected. */
  restore(saveId: string, checkpoint: CheckpointChoice, options: RestoreOptions = {}) {
    return this.#apply(saveId, { ...options, checkpoint });
  }

  /** Like `restore`, with any document. An empty one restarts the game. */
  replace(saveId: string, document: SaveDocument, options: ReplaceOptions = {}) {
    return this.#apply(saveId, { ...options, document });
  }

  /** Names or pins a checkpoint. An empty name removes it. */
  label(saveId: string, sequence: number, annotation: Annotation): Promise<void> {
    return this.#route(saveId, { type: "label", sequence, annotation }, () =>
      this.#saves.label(saveId, sequence, annotation),
    );
  }

  /** Closes the save's room, if it has one, and deletes the save. */
  delete(saveId: string): Promise<void> {
    return this.#route(saveId, { type: "delete" }, () => this.#saves.delete(saveId));
  }

  /** Closes every room of this process. `failed` lists the saves whose last write did not land. */
  async shutdown(timeoutMs = 4000): Promise<{ failed: string[] }> {
    this.#isShuttingDown = true;
    const held = [...this.#held.values()];
    const closing = held.map(({ roomId, save }) => {
      matchMaker.getLocalRoomById(roomId)?.onBeforeShutdown();
      return save.released;
    });
    await endsWithin(Promise.all([...closing, this.#queue.drained()]), timeoutMs);
    const unsaved = held.filter(({ save }) => !save.isComplete);
    for (const { save } of unsaved) save.abandon();
    return { failed: unsaved.map(({ save }) => save.id) };
  }

  #apply(saveId: string, request: ReplaceRequest): Promise<Replaced> {
    return this.#route(saveId, { type: "replace", request }, () =>
      this.#saves.apply(saveId, request),
    );
  }

  /** Puts the call to the save's room, or does `unopened` if it has none. */
  #route<Result>(saveId: string, call: RoomCall, unopened: () => Promise<Result>): Promise<Result> {
    const deadline = performance.now() + HANDOVER_TIMEOUT_MS;
    return this.#queue.run(saveId, async () => {
      do {
        this.#requireRunning();
        const roomId = await this.roomIdOf(saveId);
        if (roomId === undefined) {
          try {
            return await unopened();
          } catch (error) {
            if (!isSaveError(error, "held")) throw error;
          }
        } else {
          const reply = await this.#ask(saveId, roomId, call, deadline);
          if (reply.type === "value") return reply.value as Result;
          if (reply.type === "error") throw errorOf(reply);
        }
        const released = this.#held.get(saveId)?.save.released;
        await (released
          ? endsWithin(released, deadline - performance.now())
          : delay(HANDOVER_POLL_MS));
      } while (performance.now() < deadline);
      throw busy(saveId);
    });
  }

  #ask(
    saveId: string,
    roomId: string,
    call: RoomCall,
    deadline = performance.now() + HANDOVER_TIMEOUT_MS,
  ): Promise<RoomReply> {
    const isHolder = async () => (await this.roomIdOf(saveId)) === roomId;
    return askRoom({ roomId, isHolder, deadline }, call);
  }

  async #open(saveId: string): Promise<string> {
    if (this.#held.size + this.#opening >= this.#maxRooms) {
      throw new SaveError(
        "too-many-rooms",
        `This server is at its limit of ${this.#maxRooms} games.`,
      );
    }
    const roomId = `${matchMaker.processId}_${generateId()}`;
    this.#opening++;
    const save = await this.#saves.open(saveId, roomId).finally(() => this.#opening--);
    try {
      this.#requireRunning();
      this.#held.set(saveId, { roomId, save });
      void save.released.then(() => this.#held.delete(saveId));
      const opening = new Opening(this.#saves, save, roomId);
      await matchMaker.handleCreateRoom(this.#roomName, { opening });
    } catch (error) {
      save.abandon();
      await save.released;
      throw error;
    }
    if (this.#isShuttingDown) matchMaker.getLocalRoomById(roomId)?.onBeforeShutdown();
    return roomId;
  }

  #requireRunning(): void {
    if (this.#isShuttingDown) throw new SaveError("unavailable", "The server is shutting down.");
  }
}

function busy(saveId: string): SaveError {
  return new SaveError("unavailable", `Save ${saveId} is still being written. Try again shortly.`);
}
