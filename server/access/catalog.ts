import { isSaveError, type SaveInfo, type Shelf } from "../durable/storage.ts";
import type { Summary } from "../game/save.ts";
import type { AscentSaves } from "./openSaves.ts";
import { isOtherGame } from "./otherGames.ts";
import { Refusal } from "./refusal.ts";
import { authorize, noSuchGame, type Right } from "./rights.ts";
import { type Member, Roster } from "./roster.ts";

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

const orNothingIf = (code: "damaged" | "not-found") => (error: unknown) => {
  if (isSaveError(error, code)) return undefined;
  throw error;
};

/** Each save together with its roster. It only reads, and knows nothing of rooms. */
export class Catalog {
  protected readonly rosters: Shelf<Roster>;

  constructor(readonly saves: AscentSaves) {
    this.rosters = saves.attachments(Roster);
  }

  /** Finds damaged and deleted games too, and builds no world. */
  async find(id: string): Promise<StoredGame | undefined> {
    const [info, roster] = await Promise.all([
      this.saves.describe(id).catch(orNothingIf("not-found")),
      this.rosterOf(id),
    ]);
    return info && !isOtherGame(info) ? { info, roster } : undefined;
  }

  /** Reads every save: for the host, never for a player. */
  async list(which: { deleted?: boolean }): Promise<StoredGame[]> {
    const games: StoredGame[] = [];
    for (const info of await this.saves.list(which)) {
      if (!isOtherGame(info)) games.push({ info, roster: await this.rosterOf(info.id) });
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
    if (info.deletedAt !== undefined && right !== "undelete" && right !== "delete") {
      throw new Refusal("not_found", "This game has been deleted.");
    }
    return { info, roster, member };
  }
}

/** A game that is not deleted. */
export async function requireGame(games: Catalog, id: string): Promise<StoredGame> {
  const game = await games.find(id);
  if (!game) throw new Refusal("not_found", `There is no save ${JSON.stringify(id)}.`);
  if (game.info.deletedAt === undefined) return game;
  throw new Refusal(
    "not_found",
    `Save ${id} is deleted. \`ascent saves undelete\` brings it back.`,
  );
}
