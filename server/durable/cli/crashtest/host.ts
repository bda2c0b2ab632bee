// The process that is killed: a stock Colyseus server on loopback, with the user's room in it.
import type { AddressInfo } from "node:net";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { defineRoom, defineServer, type Room } from "@colyseus/core";
import { messageOf } from "../../errors.ts";
import { openFileStore } from "../../files/openFileStore.ts";
import { optionsOf } from "../../rooms/ordinary/options.ts";
import { restoreRooms } from "../../rooms/ordinary/restoreRooms.ts";
import { type HostNews, type HostSettings, ROOM_NAME } from "./messages.ts";
import { probed } from "./probe.ts";

const tell = (news: HostNews) => void process.send?.(news);

async function loadRoom({ module, room }: HostSettings): Promise<typeof Room> {
  const exported: Record<string, typeof Room> = await import(pathToFileURL(resolve(module)).href);
  const names = Object.keys(exported).filter(
    (name) => typeof exported[name] === "function" && optionsOf(exported[name]),
  );
  const classes = new Set(names.filter((name) => name === (room ?? name)).map((n) => exported[n]));
  const [only] = classes;
  if (only && classes.size === 1) return only;
  if (names.length > 0) throw new Error(`Choose one with --room: ${names.join(", ")}.`);
  throw new Error(`${module} exports no class that extends durable(Room).`);
}

process.on("disconnect", () => process.exit(1));
try {
  const settings: HostSettings = JSON.parse(process.argv[2] ?? "");
  const RoomClass = probed(await loadRoom(settings), settings.folder, tell);
  const server = defineServer({ greet: false, rooms: { [ROOM_NAME]: defineRoom(RoomClass) } });
  await restoreRooms(server, { store: await openFileStore(join(settings.folder, "saves")) });
  await server.listen(settings.port, "127.0.0.1");
  const address = server.transport.server?.address() as AddressInfo;
  tell({ kind: "listening", port: address.port });
} catch (error) {
  tell({ kind: "refused", reason: messageOf(error) });
}
