import pRetry from "p-retry";
import { ROOM_NAME } from "../../shared/protocol/messages.ts";
import { isSaveError, type SaveInfo, SaveRooms, type Shelf } from "../durable/index.ts";
import type { Summary } from "../game/save.ts";
import type { GameRoom } from "../room/gameRoom.ts";
import type { Party } from "../room/party.ts";
import type { AscentSaves } from "./openSaves.ts";
import { Refusal } from "./refusal.ts";
import { authorize, noSuchGame, type Right } from "./rights.ts";
import { type Member, partyOf, Roster } from "./roster.ts";

export interface StoredGame {
  info: SaveInfo<Summary>;
  /** Nothing if it is damaged. */
  roster: Roster | undefined;
}

/** A game as one of its members meets it. */
export interface Visit extends StoredGame {
  roster: Roster;
  member: Member;
}

export const ROSTER_LOST =
  "The list of who plays this game is damaged. The server's host can repair it with `ascent saves link`.";

const UNTIL_HEARD = { retries: 600, maxTimeout: 1000, unref: true };

const orNothingIf = (code: "damaged" | "not-found") => (error: unknown) => {
  if (isSaveError(error, code)) return undefined;
  throw error;
};

/** Each save together with its roster and, while it is played, its room. */
export class Games {
  readonly rooms: SaveRooms<GameRoom>;
  private readonly rosters: Shelf<Roster>;

  constructor(
    readonly saves: AscentSaves,
    maxRooms?: number,
  ) {
    this.rooms = new SaveRooms<GameRoom>(saves, ROOM_NAME, { maxRooms });
    this.rosters = saves.attachments(Roster);
  }

  /** Finds damaged and deleted games too, and builds no world. */
  async find(id: string): Promise<StoredGame | undefined> {
    const [info, roster] = await Promise.all([
      this.saves.describe(id).catch(orNothingIf("not-found")),
      this.rosterOf(id),
    ]);
    return info && { info, roster };
  }

  /** Reads every save: for the host, never for a player. */
  async list(which: { deleted?: boolean }): Promise<StoredGame[]> {
    const games: StoredGame[] = [];
    for (const info of await this.saves.list(which)) {
      games.push({ info, roster: await this.rosterOf(info.id) });
    }
    return games;
  }

  rosterOf(id: string): Promise<Roster | undefined> {
    return this.rosters.read(id).catch(orNothingIf("damaged"));
  }

  /** Refuses unless the player has the right. */
  async visit(id: string, player: string, right: Right): Promise<Visit> {
    const game = await this.find(id);
    if (!game) throw noSuchGame();
    const { info, roster } = game;
    if (!roster) throw new Refusal("damaged", ROSTER_LOST);
    const member = authorize(roster, player, right);
    if (info.deletedAt !== undefined && right !== "undelete") {
      throw new Refusal("not_found", "This game has been deleted.");
    }
    return { info, roster, member };
  }

  /** Atomic: `change` sees the newest roster, and may throw to refuse. An open room follows. */
  async changeRoster(id: string, change: (roster: Roster) => Roster): Promise<void> {
    await this.rosters.update(id, (roster) => {
      if (!roster) throw new Refusal("damaged", ROSTER_LOST);
      return change(roster);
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
