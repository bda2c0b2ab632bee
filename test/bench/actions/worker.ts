// The same room as a Durable Object on SQLite storage, as Cloudflare's guides write one: hibernatable
// sockets, a row for each cell, and the output gate to hold the answer until the row is stored.
import { CELLS, cellName, cellText } from "./board.ts";

export class Board {
  constructor(private readonly context) {
    const { sql } = context.storage;
    sql.exec("CREATE TABLE IF NOT EXISTS cells (name TEXT PRIMARY KEY, text TEXT) WITHOUT ROWID");
    for (let index = 0; index < CELLS; index++) {
      sql.exec("INSERT OR IGNORE INTO cells VALUES (?, ?)", cellName(index), cellText(0));
    }
  }

  fetch() {
    const [client, server] = Object.values(new globalThis.WebSocketPair());
    this.context.acceptWebSocket(server);
    return new Response(null, { status: 101, webSocket: client });
  }

  /** The sender's copy of the change is their answer too. */
  webSocketMessage(_sender, message) {
    const { cell, text } = JSON.parse(message);
    this.context.storage.sql.exec("UPDATE cells SET text = ? WHERE name = ?", text, cell);
    for (const socket of this.context.getWebSockets()) socket.send(message);
  }
}

export default {
  fetch: (request, { BOARDS }) => BOARDS.getByName(new URL(request.url).pathname).fetch(request),
};
