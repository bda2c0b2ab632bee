export { EDITIONS } from "./editions.ts";
export {
  type Direction,
  type FloorLayout,
  floorLayout,
  type LabyrinthRoom,
  type RoomRole,
} from "./floorLayout.ts";
export {
  hasFloor,
  LABYRINTH_FLOORS,
  labyrinthRoomId,
  parseLabyrinthRoomId,
  START_KEY,
} from "./roomId.ts";
