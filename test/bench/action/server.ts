// One room class, stock or durable, with one action. It tells its parent how much CPU it has used.
import { defineRoom, defineServer, Room } from "@colyseus/core";
import { schema, t } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { durable, openFileStore, restoreRooms } from "../../../server/durable/index.ts";

const folder = process.argv[2];
const State = schema({ count: t.uint32().default(0) }, "State");

class Counter extends (folder ? durable(Room) : Room) {
  state = new State();
  messages = { count: () => ++this.state.count };
}

const transport = new WebSocketTransport();
const server = defineServer({ greet: false, transport, rooms: { counter: defineRoom(Counter) } });
if (folder) await restoreRooms(server, { store: await openFileStore(folder) });
await server.listen(0, "127.0.0.1");
process.on("message", () => process.send(process.cpuUsage()));
process.on("disconnect", () => process.exit());
process.send(transport.server.address().port);
