// The card table as a process of its own: `tableServer.ts FOLDER PORT [dies-on-reconnect]`.
import { defineRoom, defineServer } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { openFileStore, restoreRooms } from "../../../server/durable/index.ts";
import { table } from "./table.ts";

const [folder, port, fault] = process.argv.slice(2);

class Table extends table() {
  async onReconnect() {
    if (fault !== "dies-on-reconnect") return;
    // The new token is stored, and the client has yet to hear of it.
    await this.durable.flush();
    process.kill(process.pid, "SIGKILL");
  }
}

const rooms = { table: defineRoom(Table) };
const server = defineServer({ greet: false, transport: new WebSocketTransport(), rooms });
await restoreRooms(server, { store: await openFileStore(folder) });
await server.listen(Number(port), "127.0.0.1");
console.log("listening");
