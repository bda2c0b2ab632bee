// The save engine: `ascent-server/durable`. See docs/library.md.
export { type Relay, Relays, refuseUpgrade, wasRelayed } from "./relays.ts";
export { type CloseReason, DurableRoom } from "./rooms/durableRoom.ts";
export type { Alarms } from "./rooms/ordinary/alarms.ts";
export { durable } from "./rooms/ordinary/durable.ts";
export type { Durable, DurableMembers, RestoreCause } from "./rooms/ordinary/members.ts";
export type { DurableOptions } from "./rooms/ordinary/options.ts";
export {
  type RestoredRooms,
  type RestoreRoomsOptions,
  restoreRooms,
} from "./rooms/ordinary/restoreRooms.ts";
export { SaveRooms, type SaveRoomsOptions } from "./rooms/saveRooms.ts";
export * from "./storage.ts";
export { crashAndReopen, type Reopened } from "./testing/crashAndReopen.ts";
export { openMemoryStore } from "./testing/memoryStore.ts";
