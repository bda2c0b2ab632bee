import type { Games } from "./games.ts";
import type { Players } from "./players.ts";

/** What every request that changes a game or a list of games works on. */
export interface Access {
  games: Games;
  players: Players;
}
