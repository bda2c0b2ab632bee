// A user's program: a room with decorators, made durable. It prints what its client sees after a crash.
import { type Client, defineRoom, defineServer, Room } from "@colyseus/core";
import { MapSchema, Schema, type } from "@colyseus/schema";
import { Client as Sdk } from "@colyseus/sdk";
import { crashAndReopen, durable, openFileStore, restoreRooms } from "ascent-durable";

class Tally extends Schema {
  @type({ map: "float64" }) spent = new MapSchema<number>();
}

class Shop extends durable(Room, { serverOnly: ["sales"] })<{ state: Tally }> {
  override state = new Tally();
  sales = 0;
  override messages = {
    buy: ({ sessionId }: Client) => {
      this.state.spent.set(sessionId, (this.state.spent.get(sessionId) ?? 0) + 0.5);
      return [++this.sales, this.state.spent.get(sessionId), this.durable.isRestored];
    },
  };
}

const server = defineServer({ greet: false, rooms: { shop: defineRoom(Shop) } });
await restoreRooms(server, { store: await openFileStore("shop-saves") });
await server.listen(Number(process.env.PORT), "127.0.0.1");

const room = await new Sdk(`http://127.0.0.1:${process.env.PORT}`).joinOrCreate("shop");
room.reconnection.minUptime = 0;
await room.request("buy");
const back = new Promise((resolve) => room.onReconnect(() => setTimeout(resolve)));
const { lost } = await crashAndReopen(room.roomId);
await back;
console.log(JSON.stringify({ lost, answer: await room.request("buy") }));
await server.gracefullyShutdown();
