import type { Random } from "../../random.ts";
import type { LevelFile } from "../levels/levelFile.ts";

interface Roster {
  fewest: number;
  most: number;
  escorts: number;
  champions: readonly string[];
  flyers: readonly string[];
  boss: string;
}

const ROSTERS: readonly Roster[] = [
  {
    fewest: 2,
    most: 3,
    escorts: 1,
    champions: ["skeleton"],
    flyers: ["harpy"],
    boss: "polyphemus",
  },
  {
    fewest: 3,
    most: 5,
    escorts: 2,
    champions: ["skeleton", "centaur"],
    flyers: ["harpy", "harpy", "ranged-harpy"],
    boss: "echidna",
  },
  {
    fewest: 5,
    most: 6,
    escorts: 4,
    champions: ["centaur", "cyclops", "minotaur"],
    flyers: ["harpy", "ranged-harpy"],
    boss: "bronze-bull",
  },
];

/** Mans some of a template's posts. Deeper floors have more enemies, and worse ones. */
export function garrison(rows: string[], floor: number, random: Random): LevelFile["legend"] {
  const roster = ROSTERS[Math.min(floor, ROSTERS.length) - 1] as Roster;
  const { boss } = ROSTERS[(floor - 1) % ROSTERS.length] as Roster;
  const isDrawn = (glyph: string) => rows.some((row) => row.includes(glyph));
  const posts = Object.entries({
    a: roster.champions,
    b: ["skeleton"],
    c: ["skeleton"],
    p: ["ranged-skeleton"],
    q: ["ranged-skeleton"],
    y: roster.flyers,
    z: roster.flyers,
  }).filter(([glyph]) => isDrawn(glyph));

  const legend: LevelFile["legend"] = {};
  if (isDrawn("B")) legend.B = { enemy: boss, name: "boss", boss: true };
  const count = legend.B ? roster.escorts : random.int(roster.fewest, roster.most);
  for (const [glyph, kinds] of random.shuffled(posts).slice(0, count)) {
    legend[glyph] = { enemy: random.pick(kinds), name: `guard-${glyph}` };
  }
  return legend;
}
