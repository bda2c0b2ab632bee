import pRetry from "p-retry";
import { ROOM_NAME } from "../../shared/protocol/messages.ts";
import {
  type CheckpointChoice,
  isSaveError,
  type Replaced,
  type RestoreOptions,
  SaveRooms,
  START,
} from "../durable/index.ts";
import type { AgreedLoad } from "../game/commands.ts";
import { spend } from "../load/allowance.ts";
import { bytesOf, Shares } from "../load/shares.ts";
import type { GameRoom } from "../room/gameRoom.ts";
import type { Party } from "../room/party.ts";
import { Breakdowns } from "./breakdowns.ts";
import { Catalog, ROSTER_LOST } from "./catalog.ts";
import type { AscentSaves } from "./openSaves.ts";
import { isDone, type Receipt, withReceipt } from "./receipts.ts";
import { Refusal, tooMuchWork } from "./refusal.ts";
import { partyOf, type Roster } from "./roster.ts";

const UNTIL_HEARD = { retries: 600, maxTimeout: 1000, unref: true };

export const UNDO_AND_RECORD = 2;

/** Each save together with its roster and, while it is played, its room. */
export class Games extends Catalog {
  readonly rooms: SaveRooms<GameRoom>;
  readonly breakdowns = new Breakdowns();

  constructor(
    saves: AscentSaves,
    maxRooms?: number,
    readonly shares = new Shares(),
  ) {
    super(saves);
    this.rooms = new SaveRooms<GameRoom>(saves, ROOM_NAME, { maxRooms });
  }

  /**
   * Atomic: `change` sees the newest roster, and may throw to refuse. An open room follows.
   * With a receipt, it is made once however often it is asked for.
   */
  async changeRoster(id: string, change: (roster: Roster) => Roster, receipt?: Receipt) {
    await this.rosters.update(id, (roster) => {
      if (!roster) throw new Refusal("damaged", ROSTER_LOST);
      return isDone(roster, receipt)
        ? roster
        : withReceipt({ ...change(roster), isVisit: undefined }, receipt);
    });
    const refresh = () => this.rooms.call(id, "refreshParty");
    await refresh().catch((error) => {
      if (!isSaveError(error, "unavailable")) throw error;
      // The change is made. A room on a node that cannot be reached hears of it once it can be.
      void pRetry(refresh, UNTIL_HEARD).catch((err) => {
        this.saves.logger.warn({ err, saveId: id }, "a room did not hear of a change to its party");
      });
    });
  }

  /** Until the party has reached a checkpoint, its last one is the start of the game. */
  restore(id: string, checkpoint: CheckpointChoice, options?: RestoreOptions): Promise<Replaced> {
    return this.rooms.restore(id, checkpoint, options).catch(async (error) => {
      if (checkpoint !== "latest" || !isSaveError(error, "checkpoint-not-found")) throw error;
      const start = (await this.saves.history(id)).find(({ kind }) => kind === START);
      if (!start) throw error;
      return this.rooms.restore(id, start.sequence, options);
    });
  }

  /** It counts against the game's share of loads, as the owner's own do. */
  readonly loadAgreed = async (id: string, { checkpoint, memberId }: AgreedLoad) => {
    const bytes = UNDO_AND_RECORD * bytesOf((await this.find(id))?.info.newest?.summary);
    if (!spend(bytes, this.shares.ofGame(id).loads)) throw tooMuchWork();
    await this.restore(id, Number(checkpoint), { by: memberId });
  };

  /** For a game whose roster is damaged. The damaged one is set aside. */
  replaceRoster(id: string, roster: Roster): Promise<void> {
    return this.rosters.write(id, roster);
  }

  /** A room expels whoever is not listed, so a roster that cannot be read must stop it opening. */
  readonly partyOf = async (id: string): Promise<Party> => {
    const roster = await this.rosterOf(id);
    if (!roster) throw new Refusal("damaged", ROSTER_LOST);
    return partyOf(roster);
  };
}
