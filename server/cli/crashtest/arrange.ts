import { openFileStore, Saves } from "../../durable/index.ts";
import { Game } from "../../game/game.ts";
import { ascentSave } from "../../game/save.ts";

/** Changes a game that is not being served, with these members in it. */
export async function arrange(
  folder: string,
  gameId: string,
  memberIds: string[],
  change: (game: Game) => void,
): Promise<void> {
  const saves = new Saves({ store: await openFileStore(folder), definition: ascentSave });
  try {
    const game = new Game(ascentSave.restore((await saves.read(gameId)).document));
    for (const memberId of memberIds) game.tick([{ type: "join", memberId }], 0);
    change(game);
    await saves.replace(gameId, game.capture());
  } finally {
    await saves.close();
  }
}
