import { newGameDocument } from "../../../server/game/save.ts";
import { MAP_SIZES } from "../../../shared/content/ids.ts";
import { play } from "../hosting/recordings.ts";

const SEED = "late";
const SECONDS_BETWEEN_SAVES = 30;
const MAX_SAVES = 120;

export const newGame = () =>
  newGameDocument({
    seed: SEED,
    difficulty: "NORMAL",
    labyrinthSeed: SEED,
    mapSize: MAP_SIZES.usual,
  });

/** Four bots play the whole game. This is their last save before Zeus falls. */
export function lateGame() {
  let document = newGame();
  for (let count = 0; count < MAX_SAVES; count++) {
    const { after } = play(document, SEED, SECONDS_BETWEEN_SAVES);
    if (after.world.completed) return document;
    document = after;
  }
  throw new Error("The bots did not finish the game.");
}
