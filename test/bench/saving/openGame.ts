import { LocalGame } from "../../../scripts/playthrough/localGame.ts";
import { ascentSave } from "../../../server/game/save.ts";
import { Mirror } from "../../../server/room/mirror/index.ts";
import { GameState, MemberState } from "../../../shared/protocol/state/game.ts";
import { MEMBERS } from "../hosting/party.ts";

export function withParty(live) {
  const game = new LocalGame(live, { debug: true });
  for (const id of MEMBERS) game.join(id);
  return game;
}

/** From a record's text to the state that four players are first sent. */
export function rebuildRoom(json) {
  const live = ascentSave.restore(JSON.parse(json));
  const game = withParty(live);
  const state = new GameState();
  for (const id of live.characterIds()) state.members.set(id, new MemberState());
  const mirror = new Mirror(state);
  mirror.update(game, 0);
  if (live.notes.length > 0) throw new Error(`The save needed repair: ${live.notes[0]}`);
  return { game, mirror };
}
