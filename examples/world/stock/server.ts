import { defineRoom, defineServer } from "@colyseus/core";
import { servePage } from "../../servePage.ts";
import { Plot } from "./plot.ts";

const server = defineServer({
  rooms: { plot: defineRoom(Plot).filterBy(["plot"]) },
  express: servePage(import.meta.url),
});
await server.listen(Number(process.env.PORT ?? 2567), "127.0.0.1");
