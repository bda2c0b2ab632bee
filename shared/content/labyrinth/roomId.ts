export const LABYRINTH_FLOORS = 3;

export const roomKey = (x: number, y: number): string => `${x}_${y}`;

export const START_KEY = roomKey(0, 0);

export const labyrinthRoomId = (floor: number, key: string): string => `labyrinth-${floor}-${key}`;

/** Reads an id's form only: whether such a room exists depends on the plan. */
export function parseLabyrinthRoomId(id: string): { floor: number; key: string } | undefined {
  const [, digit, key] = /^labyrinth-([1-9])-(-?\d+_-?\d+)$/.exec(id) ?? [];
  const floor = Number(digit);
  return key && floor <= LABYRINTH_FLOORS ? { floor, key } : undefined;
}

export const floorName = (floor: number): string => `Labyrinth - Floor ${floor}`;
