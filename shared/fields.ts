// The plain fields of a character and of the world. One line here is enough: the rules get the field,
// a save gets a section of its name, and whoever sees it gets it in their state, with its type.

import { t } from "@colyseus/schema";
import { z } from "zod";
import { DIFFICULTIES } from "./content/ids.ts";
import { MAX_TIER, STARTING_GOLD } from "./content/items.ts";
import { OFFERINGS } from "./content/offerings.ts";
import { UPGRADES } from "./content/upgrades.ts";

export const MAX_COUNT = 999_999_999;

/** A character's `owner` sees it on their sheet. The `party` sees it on the member, or on the world. */
export type Audience = "nobody" | "owner" | "party";

const count = <SeenBy extends Audience>(field: { start: number; max: number; seenBy: SeenBy }) => ({
  ...field,
  saved: z.int().min(0).max(field.max),
  shown: () => (field.max > 0xff ? t.uint32() : t.uint8()).default(0),
});

const flag = <SeenBy extends Audience>(field: { start: boolean; seenBy: SeenBy }) => ({
  ...field,
  saved: z.boolean(),
  shown: () => t.boolean().default(field.start),
});

const choice = <const Word extends string, SeenBy extends Audience>(field: {
  start: NoInfer<Word>;
  of: readonly Word[];
  seenBy: SeenBy;
}) => ({ ...field, saved: z.enum(field.of), shown: () => t.string<Word>().default(field.start) });

export const CHARACTER_FIELDS = {
  gold: count({ start: STARTING_GOLD, max: MAX_COUNT, seenBy: "owner" }),
  score: count({ start: 0, max: MAX_COUNT, seenBy: "owner" }),
  lives: count({ start: 3, max: 3, seenBy: "owner" }),
  /** Hits that Shield Durability will still absorb. */
  shieldHits: count({
    start: 0,
    max: Math.max(...UPGRADES.shield_durability.strengths),
    seenBy: "owner",
  }),
  vigour: count({ start: 0, max: OFFERINGS.vigour.prices.length, seenBy: "owner" }),
  might: count({ start: 0, max: OFFERINGS.might.prices.length, seenBy: "owner" }),
  /** The party's honours when it was last there to see them won, or last changed level. */
  honoursDue: count({ start: 0, max: 0xff, seenBy: "nobody" }),
  passageDone: flag({ start: false, seenBy: "nobody" }),
};

export const WORLD_FIELDS = {
  difficulty: choice({ start: "NORMAL", of: DIFFICULTIES, seenBy: "party" }),
  /** Set when Zeus falls. It is never cleared, and play goes on. */
  completed: flag({ start: false, seenBy: "nobody" }),
  /** Nobody chose the Labyrinth's seed, so a restart draws another. */
  labyrinthSeedDrawn: flag({ start: false, seenBy: "nobody" }),
  /** The best that any hero has carried, which is what a new member starts with. */
  bestSwordTier: count({ start: 1, max: MAX_TIER, seenBy: "nobody" }),
  bestBowTier: count({ start: 1, max: MAX_TIER, seenBy: "nobody" }),
  charactersRemoved: count({ start: 0, max: MAX_COUNT, seenBy: "nobody" }),
};

export type Fields = Record<
  string,
  { start: unknown; seenBy: Audience; saved: z.ZodType; shown(): unknown }
>;

export type ValuesOf<Table extends Fields> = { [Name in keyof Table]: Table[Name]["start"] };

type NameSeenBy<Table extends Fields, SeenBy> = {
  [Name in keyof Table]: Table[Name]["seenBy"] extends SeenBy ? Name : never;
}[keyof Table];

export const namesSeenBy = <Table extends Fields, SeenBy extends Audience>(
  table: Table,
  seenBy: SeenBy,
) =>
  Object.keys(table).filter((name) => table[name]?.seenBy === seenBy) as NameSeenBy<
    Table,
    SeenBy
  >[];

/** The part of a Colyseus schema that shows these fields to one audience. */
export const schemaSeenBy = <Table extends Fields, SeenBy extends Audience>(
  table: Table,
  seenBy: SeenBy,
) =>
  Object.fromEntries(namesSeenBy(table, seenBy).map((name) => [name, table[name]?.shown()])) as {
    [Name in NameSeenBy<Table, SeenBy>]: ReturnType<Table[Name]["shown"]>;
  };
