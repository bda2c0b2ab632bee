import { type Client, defineRoom, defineServer } from "@colyseus/core";
import { DurableRoom, openFileStore, SaveRooms, Saves } from "ascent-durable";
import { type Angler, cast, definition, type Pond } from "./game.ts";

class PondRoom extends DurableRoom<Pond, Angler> {
  override messages = {
    cast: ({ auth }: Client) => {
      const result = cast(this.save.live.world, this.save.live.admit(auth.name));
      return this.save.checkpoint("catch", { by: auth.name }).then(() => result);
    },
  };
}

const saves = new Saves({ store: await openFileStore("pond-saves"), definition });
const rooms = new SaveRooms(saves, "pond");
await saves.ensure("millpond");
await defineServer({
  rooms: { pond: defineRoom(PondRoom) },
  express(app) {
    app.post("/seat/:name", async ({ params: { name } }, response) => {
      response.json(await rooms.reserveSeat("millpond", { name }));
    });
  },
}).listen(Number(process.env.PORT ?? 2567), "127.0.0.1");
