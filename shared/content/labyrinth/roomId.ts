export const LABYRINTH_FLOORS = 3;

export const hasFloor = ({ endless }: { endless?: boolean }, floor: number): boolean =>
  endless || floor <= LABYRINTH_FLOORS;

export const roomKey = (x: number, y: number): string => `${x}_${y}`;

export const START_KEY = roomKey(0, 0);

export const labyrinthRoomId = (floor: number, key: string): string => `labyrinth-${floor}-${key}`;

/** Reads an id's form only: whether such a room exists depends on the plan. */
export function parseLabyrinthRoomId(id: string): { floor: number; key: string } | undefined {
  const [, floor, key] = /^labyrinth-([1-9]\d{0,3})-(-?\d+_-?\d+)$/.exec(id) ?? [];
  return key ? { floor: Number(floor), key } : undefined;
}

export const floorName = (floor: number): string => `Labyrinth - Floor ${floor}`;
