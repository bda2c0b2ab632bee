// A small card game, written as for stock Colyseus but for its first line.
import { Room } from "@colyseus/core";
import { StateView, schema, t } from "@colyseus/schema";
import { durable } from "../../../server/durable/index.ts";

export const Player = schema(
  {
    name: t.string(),
    isHere: t.boolean().default(true),
    score: t.float64().default(0),
    hand: t.array("uint8").view(),
  },
  "Player",
);
export const TableState = schema(
  { players: t.map(Player), moves: t.uint32().default(0), log: t.array("string") },
  "TableState",
);

export function table(options = {}, State = TableState) {
  return class Table extends durable(Room, { serverOnly: ["deck"], ...options }) {
    state = new State();
    deck = [];
    messages = {
      move: (client) => {
        this.state.players.get(client.sessionId).score += 0.1;
        return ++this.state.moves;
      },
      draw: (client) => {
        this.state.players.get(client.sessionId).hand.push(this.deck.pop());
        return this.deck.length;
      },
      whoAmI: ({ auth, userData }) => ({ auth, seatedAs: userData.player.name }),
    };

    onCreate() {
      this.deck = Array.from({ length: 20 }, () => Math.floor(this.durable.random() * 200));
    }

    onJoin(client, { name = "anon" }) {
      const player = new Player({ name });
      this.state.players.set(client.sessionId, player);
      client.userData = { player };
      client.view = new StateView();
      client.view.add(player);
    }

    onLeave(client) {
      this.state.players.delete(client.sessionId);
    }
  };
}
