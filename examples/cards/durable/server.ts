import { defineRoom, defineServer } from "@colyseus/core";
import { openFileStore, restoreRooms } from "ascent-durable";
import { servePage } from "../../servePage.ts";
import { Table } from "./table.ts";

const server = defineServer({
  rooms: { table: defineRoom(Table) },
  express: servePage(import.meta.url),
});
await restoreRooms(server, { store: await openFileStore(process.env.SAVES ?? "cards-saves") });
await server.listen(Number(process.env.PORT ?? 2567), "127.0.0.1");
