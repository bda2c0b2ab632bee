import { matchMaker, type Room } from "@colyseus/core";
import pMap from "p-map";
import { endsWithin } from "../../concurrency.ts";
import type { CheckpointChoice } from "../../engine/history.ts";
import type { SaveEngine } from "../../engine/saveEngine.ts";
import { isSaveError, notFound, SaveError } from "../../errors.ts";
import { roomSummary } from "./document.ts";
import type { OrdinaryRoom } from "./members.ts";
import { Reopening } from "./opening.ts";
import { optionsOf } from "./options.ts";
import { type FoundRoom, ifNotFound, RoomSaves } from "./roomSaves.ts";
import { after } from "./roomTime.ts";
import { isShuttingDown, type KeptRoom, type RoomHost } from "./running.ts";
import { worldId } from "./worlds.ts";

const OPENINGS_AT_ONCE = 16;
/** How long a room that is opening or closing here is waited for. */
const SETTLING_MS = 2000;
/** A dead process's lease has run out well within these. */
const RETRIES = { count: 10, everyMs: 2000 };

/** The durable rooms of this process, and the way to those that are only in the store. */
export class DurableRooms implements RoomHost {
  readonly saves: SaveEngine;
  readonly roomSaves: RoomSaves;
  readonly watchers = new Map<string, (room: Room) => void>();
  /** By save, from before a room is listed until its save is released. */
  readonly #keepers = new Map<string, KeptRoom>();
  readonly #openings = new Map<string, Promise<Room | undefined>>();
  readonly #cancelWakes = new Map<string, () => void>();
  #isClosed = false;

  constructor(saves: SaveEngine) {
    this.saves = saves;
    this.roomSaves = new RoomSaves(saves);
  }

  /** The id of a world's save. */
  worldId(roomName: string, key: string | number): string {
    return worldId(roomName, key);
  }

  /**
   * The room with that id, opened in this process if need be. `undefined` if there is none, or it has
   * ended. Rejects with `held` while another process has it, or it is still opening or closing here.
   */
  async open(roomId: string): Promise<Room | undefined> {
    return matchMaker.getLocalRoomById(roomId) ?? this.#open(await this.roomSaves.saveIdOf(roomId));
  }

  /** Opens every live room that no process holds, and plans to wake the worlds that have alarms. */
  async restore(): Promise<void> {
    const restoreOne = async ({
      id,
      newest,
      damage,
    }: Awaited<ReturnType<SaveEngine["describe"]>>) => {
      if (!newest) this.saves.logger.error({ saveId: id, damage }, "A save is damaged");
      const summary = roomSummary.safeParse(newest?.summary).data;
      if (summary?.phase === "asleep") this.planWake(id, summary.wakeAt);
      else if (summary && !this.#keepers.has(id)) await this.#openSoon(id);
    };
    await pMap(await this.saves.list(), restoreOne, { concurrency: OPENINGS_AT_ONCE });
  }

  /** Rolls a save back in its room, which is opened if need be. */
  async rollBack(saveId: string, checkpoint: CheckpointChoice, options: { by?: string } = {}) {
    const room = (await this.#open(saveId)) as OrdinaryRoom | undefined;
    if (!room) throw notFound(saveId);
    return room.durable.rollBack(checkpoint, options);
  }

  /** Brings back a match that has ended or a world that was deleted, and opens its room. */
  async undelete(saveId: string): Promise<Room | undefined> {
    await this.saves.undelete(saveId);
    return this.#open(saveId, { evenIfEnded: true });
  }

  /** Whether such a save is in the store. */
  async has(saveId: string): Promise<boolean> {
    return (await this.roomSaves.find(saveId))?.isDeleted === false;
  }

  /** The id of the room that holds a save, in any process. Rejects with `held` if it is not listed. */
  async listedRoomOf(saveId: string): Promise<string | undefined> {
    const keeper = this.#keepers.get(saveId);
    if (keeper?.isLive) return keeper.room.roomId;
    if (!keeper) {
      if ((await this.saves.store.holderOf(saveId)) === undefined) return undefined;
      const roomId = (await this.roomSaves.find(saveId))?.roomId;
      if (roomId !== undefined && (await matchMaker.getRoomById(roomId))) return roomId;
    }
    throw changingHands(saveId);
  }

  /** The id of the process that holds a room's save. */
  async processOf(roomId: string): Promise<string | undefined> {
    const saveId = await this.roomSaves.saveIdOf(roomId);
    return (await this.saves.store.holderOf(saveId))?.slice(0, -`_${saveId}`.length);
  }

  enrol(saveId: string, keeper: KeptRoom): void {
    if (this.#keepers.has(saveId)) throw changingHands(saveId);
    this.#keepers.set(saveId, keeper);
    this.planWake(saveId, undefined);
  }

  release(saveId: string): void {
    this.#keepers.delete(saveId);
  }

  planWake(saveId: string, wakeAt: number | undefined, retries = RETRIES.count): void {
    this.#cancelWakes.get(saveId)?.();
    this.#cancelWakes.delete(saveId);
    if (wakeAt === undefined || this.#isClosed) return;
    const wake = () => {
      this.#cancelWakes.delete(saveId);
      void this.#openSoon(saveId, retries);
    };
    this.#cancelWakes.set(saveId, after(wakeAt - Date.now(), wake));
  }

  async allWritten(): Promise<void> {
    await Promise.all(Array.from(this.#keepers.values(), ({ written }) => written));
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    for (const cancel of this.#cancelWakes.values()) cancel();
    await this.saves.close();
  }

  /** One room's trouble stops no other, and its save is left as it is. */
  async #openSoon(saveId: string, retries = RETRIES.count): Promise<void> {
    try {
      await this.#open(saveId);
    } catch (error) {
      if (isShuttingDown()) return;
      const isHeld = isSaveError(error, "held");
      if (!isHeld) this.saves.logger.error({ saveId, err: error }, "A room could not be restored");
      const isPassing = isHeld || !isSaveError(error) || isSaveError(error, "unavailable");
      if (isPassing && retries > 0)
        this.planWake(saveId, Date.now() + RETRIES.everyMs, retries - 1);
    }
  }

  #open(saveId: string, { evenIfEnded = false } = {}): Promise<Room | undefined> {
    const opening =
      this.#openings.get(saveId) ??
      this.#reopen(saveId, evenIfEnded).finally(() => this.#openings.delete(saveId));
    this.#openings.set(saveId, opening);
    return opening;
  }

  async #reopen(saveId: string, evenIfEnded: boolean): Promise<Room | undefined> {
    const passing = this.#keepers.get(saveId);
    if (passing && !passing.isLive) await endsWithin(passing.settled, SETTLING_MS);
    if (isShuttingDown()) throw new SaveError("unavailable", "The server is shutting down.");
    const keeper = this.#keepers.get(saveId);
    if (keeper?.isLive) return keeper.room;
    if (keeper) throw changingHands(saveId);
    const found = await this.roomSaves.find(saveId);
    if (!found || found.isDeleted) return undefined;
    // The crash came between a match's last write and its deletion.
    if (found.phase === "ended" && !evenIfEnded) {
      await this.saves.delete(saveId).catch(ifNotFound);
      return undefined;
    }
    requireDefined(found);

    const reopening = new Reopening(await this.roomSaves.acquire(saveId));
    try {
      const { roomId } = await matchMaker.handleCreateRoom(found.room, { reopening });
      return matchMaker.getLocalRoomById(roomId);
    } catch (error) {
      reopening.save.abandon();
      await reopening.save.released;
      // Colyseus keeps only the message of what `onCreate` throws.
      throw reopening.failure ?? error;
    }
  }
}

function requireDefined({ room, saveId }: FoundRoom): void {
  if (optionsOf(matchMaker.getRoomClass(room))) return;
  throw new SaveError(
    "invalid",
    `Save ${saveId} is of "${room}", which is not a durable room here.`,
  );
}

function changingHands(saveId: string): SaveError {
  return new SaveError(
    "held",
    `The room of save ${saveId} is opening or closing. Try again shortly.`,
  );
}
