// The save engine: `ascent-server/durable`. See docs/library.md.
export { type Relay, Relays, refuseUpgrade, wasRelayed } from "./relays.ts";
export { type CloseReason, DurableRoom } from "./rooms/durableRoom.ts";
export type { Alarms } from "./rooms/ordinary/alarms.ts";
export {
  type Durable,
  type DurableMembers,
  durable,
  type RestoreCause,
} from "./rooms/ordinary/durable.ts";
export type { DurableRooms } from "./rooms/ordinary/durableRooms.ts";
export type { DurableOptions } from "./rooms/ordinary/options.ts";
export { type RestoreRoomsOptions, restoreRooms } from "./rooms/ordinary/restoreRooms.ts";
export { SaveRooms, type SaveRoomsOptions } from "./rooms/saveRooms.ts";
export * from "./storage.ts";
export { crashAndReopen, type Reopened } from "./testing/crashAndReopen.ts";
export { openMemoryStore } from "./testing/memoryStore.ts";
