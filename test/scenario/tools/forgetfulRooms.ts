// Rooms that `ascent-durable crashtest` must find fault with.
import { Room } from "@colyseus/core";
import { schema, t } from "@colyseus/schema";
import { durable } from "../../../server/durable/index.ts";

const State = schema({ ticks: t.uint32().default(0) }, "State");

export class Forgetful extends durable(Room) {
  state = new State();
  seen = [];

  onJoin({ sessionId }) {
    this.seen.push(sessionId);
    this.clock.setInterval(() => this.state.ticks++, 20);
  }
}

export class Unwelcoming extends durable(Room) {
  state = new State();

  onCreate() {
    this.clock.setInterval(() => this.state.ticks++, 20);
  }

  onReconnect(client) {
    client.leave(4100);
  }
}
