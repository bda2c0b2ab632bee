import { strikeHero } from "../../server/game/life/health.ts";
import { stepsIn } from "../../shared/movement/units.ts";
import type { LocalGame } from "./localGame.ts";

export const [OWNER, GUEST] = ["owner", "guest"];

const ROUND_STEPS = stepsIn(90);

function fellGuest(game: LocalGame): void {
  const [guest, owner] = [game.character(GUEST), game.character(OWNER)];
  // A fall in a boss's fight could lose it again and again.
  if (!guest || guest.stage !== owner?.stage || guest.body.penned) return;
  strikeHero(guest, { damage: 9999, by: undefined, direction: 1, petrifySteps: 0 }, game.world);
}

/** What friends do that bots would not think of, by the second of each round at which they do it. */
const SCRIPT: Record<number, (game: LocalGame) => unknown> = {
  10: (game) => game.act(GUEST, { type: "askForLoad", checkpoint: "1" }),
  18: (game) => game.act(OWNER, { type: "vote", agrees: false }),
  30: (game) => game.act(OWNER, { type: "dropGold", quantity: 5 }),
  40: (game) => game.act(GUEST, { type: "goToFriend", memberId: OWNER }),
  43: fellGuest,
  45: (game) => game.act(GUEST, { type: "call", call: "help" }),
  58: fellGuest,
  73: fellGuest,
  88: fellGuest,
};

export function followScript(game: LocalGame, step: number): void {
  SCRIPT[(step % ROUND_STEPS) / stepsIn(1)]?.(game);
}
