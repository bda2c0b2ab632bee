import type { Grid } from "../../movement/grid.ts";
import type { Point } from "../../movement/units.ts";
import type { NpcKind, TutorialStep } from "../ids.ts";

export const FIRST_LEVEL = "level1";

export const TOP_RANK = 3;

export const REGIONS = ["underworld", "olympus", "palace", "labyrinth"] as const;
export type Region = (typeof REGIONS)[number];

export const DECOR_KINDS = [
  "torch",
  "column",
  "statue",
  "urn",
  "bones",
  "banner",
  "crystal",
  "bush",
  "olive-tree",
  "anvil",
  "chain",
  "throne",
] as const;

/** Something placed in a level. Saves hold its id, `<level id>:<name>`, so it is free to move. */
export interface Spot extends Point {
  id: string;
}

export interface Door extends Spot {
  /** The level behind it, and the id of the door there that the player steps out of. */
  toLevel: string;
  toDoor: string;
}

export interface EnemySpawn extends Spot {
  kind: string;
  /** Is fought in the level's arena. It counts towards the win's tier, outside the Labyrinth. */
  boss: boolean;
}

export interface Level {
  id: string;
  name: string;
  region: Region;
  /** How far up the climb it is, from 1. Danger and loot rise with it. */
  rank: number;
  grid: Grid;
  spawn: Point;
  /** Its doors open only when every enemy in it is dead. */
  sealsUntilCleared: boolean;
  doors: Door[];
  enemies: EnemySpawn[];
  npcs: (Spot & { kind: NpcKind })[];
  shrines: Spot[];
  /** The level's loot seed picks among these. */
  lootSpots: Spot[];
  /** Where the tortoise plan may put one. */
  tortoiseSpots: Spot[];
  /** Tortoises that every game has, by their own ids. */
  tortoises: Spot[];
  /** Pedestals of a Labyrinth shop room. */
  stalls: Spot[];
  prompts: (Point & { step: TutorialStep })[];
  decor: (Point & { kind: (typeof DECOR_KINDS)[number] })[];
}

/** What the Labyrinth is generated from. `mapSize` is rooms per floor. */
export interface LabyrinthPlan {
  seed: string;
  mapSize: number;
  /** Which templates it is dealt from, counted from 1. The first, if it is not given. */
  edition?: number;
  /** The daily Labyrinth has no last floor, and no way out. */
  endless?: boolean;
}
