import { Api } from "../../../client/net/api.ts";
import { createSecret } from "../../../client/net/secret.ts";
import { GameSession } from "../../../client/net/session.ts";
import { createGame } from "../../../server/access/createGame.ts";
import { Games } from "../../../server/access/games.ts";
import { openSaves } from "../../../server/access/openSaves.ts";
import { Players } from "../../../server/access/players.ts";
import { hashOf } from "../../../server/access/secrets.ts";
import { DEFAULT_OPTIONS } from "../../../server/http/options.ts";

/** Opens a saves folder for `work` to fill, as the server would. */
export async function withAccess(folder, work) {
  const saves = await openSaves({ saves: folder });
  const games = new Games(saves);
  const access = { games, players: new Players(games, DEFAULT_OPTIONS.slots) };
  return work(access).finally(() => saves.close());
}

/** Gives a game to the player with this secret. Its first character is theirs. */
export async function plantGame(access, document, secret = createSecret()) {
  const [owner, ...others] = Object.keys(document.characters).map((id) => ({ id, name: id }));
  const members = [{ ...owner, player: hashOf(secret) }, ...others];
  const { id } = await createGame(access, { document, members, npcsCanBeHurt: false });
  return { id, secret };
}

export function untilTick(session, isReady) {
  return new Promise((resolve, reject) => {
    session.on("tick", () => isReady() && resolve(session));
    session.on("status", () => {
      if (session.status === "ended") reject(new Error(JSON.stringify(session.ending)));
    });
  });
}

/** Resolves once the player can see their level. */
export function sitDown(url, { id, secret }) {
  const session = new GameSession(new Api(url, secret), id);
  return untilTick(session, () => session.status === "playing" && session.stage);
}
