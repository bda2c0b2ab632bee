// One ordinary room, durable or not. The request is answered, and the patch tells both players.
import { defineRoom, defineServer, Room } from "@colyseus/core";
import { schema, t } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { durable, openFileStore, restoreRooms } from "../../../server/durable/index.ts";
import { CELLS, cellName, cellText } from "./board.ts";

const [port, folder] = process.argv.slice(2);
const State = schema({ cells: t.map("string") }, "State");

class Board extends (folder ? durable(Room) : Room) {
  state = new State();
  messages = {
    set: (_client, { cell, text }) => {
      this.state.cells.set(cell, text);
      return { ok: true };
    },
  };

  onCreate() {
    for (let index = 0; index < CELLS; index++) this.state.cells.set(cellName(index), cellText(0));
  }
}

const transport = new WebSocketTransport();
const server = defineServer({ greet: false, transport, rooms: { board: defineRoom(Board) } });
if (folder) await restoreRooms(server, { store: await openFileStore(folder) });
await server.listen(Number(port), "127.0.0.1");
