import type { Room } from "@colyseus/sdk";
import { showConnection } from "../showConnection.ts";
import { type Card, canPlay, type TableState } from "./rules.ts";

const part = (id: string) => document.getElementById(id) as HTMLButtonElement;

function element<Tag extends "li" | "button" | "span">(tag: Tag, text: string, className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

const faceOf = <Tag extends "button" | "span">(tag: Tag, { rank, suit }: Card) =>
  element(tag, rank + suit, "♥♦".includes(suit) ? "card red" : "card");

export function showTable(room: Room<unknown, TableState>): void {
  showConnection(room);
  part("draw").onclick = () => room.send("draw");
  let shownHand = "";
  room.onStateChange(({ players, top, turn, secondsLeft }) => {
    const isMyTurn = turn === room.sessionId;
    const mover = isMyTurn ? "Your turn" : `${players.get(turn)?.name}'s turn`;
    part("turn").textContent = turn ? mover : "Open this page again for a second player.";
    part("timer").textContent = turn ? `${secondsLeft} s` : "";
    part("top").replaceChildren(...(top ? [faceOf("span", top)] : []));
    part("draw").disabled = !isMyTurn;
    part("players").replaceChildren(
      ...Array.from(players, ([id, { name, cards, wins }]) =>
        element("li", `${name}: ${cards} in hand, ${wins} won`, id === turn ? "moving" : ""),
      ),
    );

    const hand = [...(players.get(room.sessionId)?.hand ?? [])];
    // The timer ticks each second, and a button that is replaced loses the keyboard's focus.
    const handNow = JSON.stringify([hand, top, isMyTurn]);
    if (handNow === shownHand) return;
    shownHand = handNow;
    part("hand").replaceChildren(
      ...hand.map((card) =>
        Object.assign(faceOf("button", card), {
          disabled: !isMyTurn || !canPlay(card, top),
          onclick: () => room.send("play", { rank: card.rank, suit: card.suit }),
        }),
      ),
    );
  });
}
