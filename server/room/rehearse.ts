import { MAP_SIZES } from "../../shared/content/ids.ts";
import { GameState } from "../../shared/protocol/state/game.ts";
import { Game } from "../game/game.ts";
import { ascentSave, newGameDocument } from "../game/save.ts";
import { Mirror } from "./mirror/index.ts";

/**
 * Rebuilds a game that nobody plays. Compiling the restore path costs more than running it, and
 * after a crash this pays for that before the first party is back.
 */
export function rehearseRebuild(): void {
  let document = newGameDocument({
    seed: "rehearsal",
    difficulty: "NORMAL",
    labyrinthSeed: "rehearsal",
    mapSize: MAP_SIZES.usual,
  });
  // The second time there is a character to restore.
  for (let round = 0; round < 2; round++) {
    const game = new Game(ascentSave.restore(document));
    game.tick([{ type: "join", memberId: "understudy" }], 0);
    new Mirror(new GameState()).update(game, 0);
    document = game.capture();
  }
}
