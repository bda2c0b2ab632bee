import { generateId, matchMaker } from "@colyseus/core";
import { z } from "zod";
import type { HeldSave } from "../../engine/heldSave.ts";
import type { SaveEngine } from "../../engine/saveEngine.ts";
import type { Shelf } from "../../engine/shelf.ts";
import { isSaveError, SaveError } from "../../errors.ts";
import { type RoomSummary, roomSummary, stampOf } from "./document.ts";

export type FoundRoom = RoomSummary & { saveId: string; isDeleted: boolean };

/** The saves of ordinary rooms, which are found by the room's id as well as by their own. */
export class RoomSaves {
  /** Only for a room that chose its id, where that could not be its save's. */
  readonly #saveIds: Shelf<string>;

  constructor(readonly engine: SaveEngine) {
    this.#saveIds = engine.entries(z.string());
  }

  async saveIdOf(roomId: string): Promise<string> {
    return (await this.#saveIds.read(`room:${roomId}`)) ?? roomId;
  }

  /** `undefined` if there is no such save, or it is not an ordinary room's. */
  async find(saveId: string): Promise<FoundRoom | undefined> {
    const info = await this.engine.describe(saveId).catch(ifNotFound);
    const summary = roomSummary.safeParse(info?.newest?.summary).data;
    return summary && { ...summary, saveId, isDeleted: info?.deletedAt !== undefined };
  }

  /** By a deleted or a damaged save too. */
  async #isTaken(saveId: string): Promise<boolean> {
    return (await this.engine.describe(saveId).catch(ifNotFound)) !== undefined;
  }

  /** A room's own id, such as a four-letter code, may have been an earlier room's, whose save is kept. */
  async idForMatch(roomId: string): Promise<string> {
    const lastId = await this.saveIdOf(roomId);
    const last = await this.find(lastId);
    if (last && !last.isDeleted && last.phase !== "ended") {
      throw new SaveError("exists", `The room id "${roomId}" is taken.`);
    }
    return lastId !== roomId || (await this.#isTaken(roomId))
      ? `${roomId}~${generateId()}`
      : roomId;
  }

  async create(saveId: string, document: unknown, summary: RoomSummary): Promise<HeldSave> {
    if (saveId !== summary.roomId) await this.#saveIds.write(`room:${summary.roomId}`, saveId);
    await this.engine.createSave(saveId, { document, summary, ...stampOf(summary.room) });
    return this.acquire(saveId);
  }

  acquire(saveId: string): Promise<HeldSave> {
    return this.engine.acquire(saveId, `${matchMaker.processId}_${saveId}`);
  }
}

export function ifNotFound(error: unknown): undefined {
  if (!isSaveError(error, "not-found")) throw error;
}
