import { z } from "zod";
import { Tile } from "../../movement/grid.ts";
import { NPC_KINDS, TUTORIAL_STEPS } from "../ids.ts";
import { type DECOR_KINDS, REGIONS, TOP_RANK } from "./level.ts";

export const TERRAIN_GLYPHS: Readonly<Record<string, number>> = {
  " ": Tile.empty,
  "#": Tile.solid,
  "=": Tile.platform,
  H: Tile.ladder,
  "^": Tile.hazard,
};

export const DECOR_GLYPHS: Readonly<Record<string, (typeof DECOR_KINDS)[number]>> = {
  "!": "torch",
  "|": "column",
  "&": "statue",
  "(": "urn",
  ",": "bones",
  "]": "banner",
  "*": "crystal",
  ";": "bush",
  "%": "olive-tree",
  "-": "anvil",
  ":": "chain",
  "+": "throne",
};

export const SPAWN_GLYPH = "@";

const name = z.string().regex(/^[a-z0-9][a-z0-9_-]*$/, "use a-z, 0-9, - and _");

/** A marker's name ends its id. Saves hold ids, so a marker may move but keeps its name. */
const markerSchema = z.union(
  [
    z.strictObject({ enemy: name, name, boss: z.boolean().optional() }),
    z.strictObject({ npc: z.enum(NPC_KINDS) }),
    z.strictObject({ shrine: name }),
    z.strictObject({ loot: name }),
    z.strictObject({ tortoiseSpot: name }),
    z.strictObject({ tortoise: name }),
    z.strictObject({ stall: name }),
    z.strictObject({ prompt: z.enum(TUTORIAL_STEPS) }),
    // Room for a door. It stays empty until another level claims it.
    z.strictObject({ site: name }),
    // The door is called `to-<level behind it>` and arrives at `to-<this level>`, unless told
    // otherwise. With `site`, its far side is built on that site of the level behind it.
    z.strictObject({
      door: name,
      site: name.optional(),
      name: name.optional(),
      arrivesAt: name.optional(),
    }),
  ],
  "not a known kind of marker",
);

const span = z.tuple([z.int().min(0), z.int().min(0)]);

/** Text rows, and a legend for each glyph in them that is not terrain, decor or the spawn. */
export const levelFileSchema = z.strictObject({
  id: name,
  name: z.string().min(1),
  region: z.enum(REGIONS),
  /** A level that claims a site has the rank of that site's level. Any other starts at 1. */
  rank: z.int().min(1).max(TOP_RANK).optional(),
  /** The first and last column and row of the boss's arena. */
  arena: z.strictObject({ columns: span, rows: span }).optional(),
  sealsUntilCleared: z.boolean().optional(),
  rows: z.array(z.string().min(1)).min(1),
  legend: z.record(z.string(), markerSchema),
});

export type LevelFile = z.infer<typeof levelFileSchema>;
export type Marker = z.infer<typeof markerSchema>;
