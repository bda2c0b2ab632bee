// The card table as one of several stock Colyseus processes: `tableNode.ts PORT DATABASE REDIS`.
import { defineRoom, defineServer, matchMaker } from "@colyseus/core";
import { RedisDriver } from "@colyseus/redis-driver";
import { RedisPresence } from "@colyseus/redis-presence";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { openPostgresStore, restoreRooms } from "../../../server/durable/index.ts";
import { table } from "../../scenario/library/table.ts";

const [port, database, redis] = process.argv.slice(2);

class Table extends table({ graceSeconds: 120 }) {
  messages = { ...this.messages, where: () => Number(port) };

  onRestore() {
    console.log(`restored ${this.roomId}`);
  }
}

const server = defineServer({
  greet: false,
  transport: new WebSocketTransport(),
  presence: new RedisPresence(redis),
  driver: new RedisDriver(redis),
  rooms: { table: defineRoom(Table) },
});
await restoreRooms(server, { store: await openPostgresStore(database) });
await server.listen(Number(port), "127.0.0.1");
console.log(`listening as ${matchMaker.processId}`);
