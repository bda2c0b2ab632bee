import { ENEMIES } from "./enemies/index.ts";
import { FORMER_IDS } from "./formerIds.ts";
import * as ids from "./ids.ts";
import * as fightRooms from "./labyrinth/templates/fightRooms.ts";
import * as specialRooms from "./labyrinth/templates/specialRooms.ts";
import { LEVELS } from "./levels/index.ts";
import { SHOP_SLOTS } from "./shop.ts";
import { SHOT_KINDS } from "./shots.ts";

/** Every list of ids.ts, and every list of named spots in a level, counts without being named here. */
const listsIn = (holder: object): unknown[] => Object.values(holder).filter(Array.isArray).flat();
const idOf = (entry: unknown) => (typeof entry === "string" ? entry : Object(entry).id);

/** Every id that a save can hold, and the templates that the Labyrinth's ids come from. */
export const CONTENT_IDS: readonly string[] = [
  ...listsIn(ids),
  ...ENEMIES.keys(),
  ...SHOT_KINDS,
  ...SHOP_SLOTS.map((slot) => `shop:${slot}`),
  ...LEVELS,
  ...LEVELS.flatMap((level) => listsIn({ ...level, doors: [] })),
  ...Object.values({ ...fightRooms, ...specialRooms }).flatMap((rooms) =>
    Object.keys(rooms).map((name) => `labyrinth:${name}`),
  ),
].flatMap((entry) => idOf(entry) ?? []);

/**
 * The number of ids that there have ever been, so adding one raises it. Saves are stamped with it,
 * and an earlier build refuses a later save, from which it would drop what it does not know.
 */
export const CONTENT_VERSION = CONTENT_IDS.length + FORMER_IDS.size;
