// The save engine: `ascent-server/durable`. See docs/library.md.
export { type Relay, Relays, refuseUpgrade, wasRelayed } from "./relays.ts";
export { type CloseReason, DurableRoom } from "./rooms/durableRoom.ts";
export { SaveRooms, type SaveRoomsOptions } from "./rooms/saveRooms.ts";
export * from "./storage.ts";
