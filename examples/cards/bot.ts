import type { Room } from "@colyseus/sdk";
import { canPlay, type TableState } from "./rules.ts";

/** One move, for `ascent-durable crashtest`. */
export default function play(room: Room<unknown, TableState>): void {
  const { players, top, turn } = room.state;
  if (turn !== room.sessionId) return;
  const card = players.get(turn)?.hand.find((held) => canPlay(held, top));
  if (card) room.send("play", { rank: card.rank, suit: card.suit });
  else room.send("draw");
}
