// Eights: play a card of the top card's suit or rank, or any eight, or else draw. An empty hand wins.
import { type SchemaType, schema, t } from "@colyseus/schema";

export const TURN_SECONDS = 15;
export const HAND_SIZE = 5;
const SUITS = ["♠", "♥", "♦", "♣"];
const RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];

export const Card = schema({ rank: t.string(), suit: t.string() }, "Card");
export type Card = SchemaType<typeof Card>;

export const Player = schema(
  {
    name: t.string(),
    wins: t.uint16().default(0),
    cards: t.uint8().default(0),
    hand: t.array(Card).view(),
  },
  "Player",
);
export type Player = SchemaType<typeof Player>;

export const TableState = schema(
  {
    players: t.map(Player),
    top: t.ref(Card).optional(),
    /** The session id of the player to move. It is empty until two have sat down. */
    turn: t.string().default(""),
    secondsLeft: t.uint8().default(0),
  },
  "TableState",
);
export type TableState = SchemaType<typeof TableState>;

export const canPlay = (card: Card, top: Card | undefined): boolean =>
  card.rank === "8" || card.rank === top?.rank || card.suit === top?.suit;

/** Every card that is not on the table or in a hand, shuffled. */
export function shuffledDeck({ players, top }: TableState, random: () => number): Card[] {
  const out = [top, ...[...players.values()].flatMap(({ hand }) => [...hand])];
  return SUITS.flatMap((suit) => RANKS.map((rank) => ({ rank, suit })))
    .filter(({ rank, suit }) => !out.some((card) => card?.rank === rank && card.suit === suit))
    .map((face) => ({ face, place: random() }))
    .sort((one, other) => one.place - other.place)
    .map(({ face }) => new Card(face));
}
