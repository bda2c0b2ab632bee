import { defineRoom, defineServer } from "@colyseus/core";
import { openFileStore, restoreRooms } from "ascent-durable";
import { servePage } from "../../servePage.ts";
import { Plot } from "./plot.ts";

const server = defineServer({
  rooms: { plot: defineRoom(Plot).filterBy(["plot"]) },
  express: servePage(import.meta.url),
});
await restoreRooms(server, { store: await openFileStore(process.env.SAVES ?? "world-saves") });
await server.listen(Number(process.env.PORT ?? 2567), "127.0.0.1");
