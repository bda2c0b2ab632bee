import { type Client, Room } from "@colyseus/core";
import { StateView } from "@colyseus/schema";
import * as rules from "../rules.ts";

export class Table extends Room<{ state: rules.TableState }> {
  override state = new rules.TableState();
  override maxClients = 4;
  deck: rules.Card[] = [];

  override messages = {
    play: ({ sessionId }: Client, face: { rank?: unknown; suit?: unknown } | undefined) => {
      const player = this.state.players.get(sessionId);
      const card = player?.hand.find(({ rank, suit }) => rank === face?.rank && suit === face.suit);
      if (!player || !card || sessionId !== this.state.turn) return;
      if (!rules.canPlay(card, this.state.top)) return;
      player.hand.splice(player.hand.indexOf(card), 1);
      player.cards--;
      this.state.top = card.clone();
      if (player.cards === 0) {
        player.wins++;
        this.deal();
      }
      this.nextTurn();
    },
    draw: ({ sessionId }: Client) => {
      if (sessionId === this.state.turn) this.drawAndPass();
    },
  };

  override onJoin(client: Client, options: { name?: unknown }) {
    const name = String(options.name ?? "").slice(0, 16) || `Player ${this.clients.length}`;
    const player = new rules.Player({ name });
    this.state.players.set(client.sessionId, player);
    client.view = new StateView();
    client.view.add(player);
    client.view.subscribe(player.hand);
    if (this.state.turn) this.give(player, rules.HAND_SIZE);
    else if (this.state.players.size > 1) {
      this.deal();
      this.nextTurn();
    }
  }

  override onDrop(client: Client) {
    this.allowReconnection(client, 30).catch(() => {});
  }

  override onLeave({ sessionId }: Client) {
    if (sessionId === this.state.turn) this.nextTurn();
    this.state.players.delete(sessionId);
  }

  countDown() {
    if (--this.state.secondsLeft === 0) this.drawAndPass();
    else this.waitASecond();
  }

  waitASecond() {
    this.clock.clear();
    this.clock.setTimeout(() => this.countDown(), 1000);
  }

  deal() {
    for (const player of this.state.players.values()) player.hand.clear();
    this.deck = [];
    for (const player of this.state.players.values()) this.give(player, rules.HAND_SIZE);
    this.state.top = this.deck.pop();
  }

  give(player: rules.Player, count: number) {
    if (this.deck.length < count) this.deck = rules.shuffledDeck(this.state, Math.random);
    player.hand.push(...this.deck.splice(0, count));
    player.cards = player.hand.length;
  }

  drawAndPass() {
    const player = this.state.players.get(this.state.turn);
    if (player) this.give(player, 1);
    this.nextTurn();
  }

  nextTurn() {
    const order = [...this.state.players.keys()];
    this.state.turn = order[(order.indexOf(this.state.turn) + 1) % order.length] ?? "";
    this.state.secondsLeft = rules.TURN_SECONDS;
    this.waitASecond();
  }
}
