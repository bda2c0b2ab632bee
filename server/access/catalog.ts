import { pMapIterable } from "p-map";
import {
  isSaveError,
  type ProgressOptions,
  type SaveInfo,
  type Shelf,
} from "../durable/storage.ts";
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

const READS_AT_ONCE = 16;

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

  /** What `look` makes of each game, a few at a time. It reads every save: never for a player. */
  async *scan<Found>(
    look: (game: StoredGame) => Promise<Found | undefined>,
    { deleted, onProgress }: ProgressOptions & { deleted?: boolean },
  ): AsyncGenerator<Found> {
    const ids = await this.saves.store.ids(deleted ? "deleted" : "present");
    const lookAt = (id: string) => this.find(id).then((game) => game && look(game));
    let done = 0;
    for await (const found of pMapIterable(ids, lookAt, { concurrency: READS_AT_ONCE })) {
      onProgress?.(++done, ids.length);
      if (found !== undefined) yield found;
    }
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
