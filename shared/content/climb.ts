// The way up: each rank's exit opens once enough of its side bosses have fallen.
import { DIFFICULTY_RULES } from "./difficulty.ts";
import type { Difficulty } from "./ids.ts";
import { LEVELS } from "./levels/index.ts";

/** What decides which exits are open. The world's state, as a client has it, is one. */
export interface Climb {
  difficulty: Difficulty;
  bossesDefeated: { includes(id: string): boolean };
  /** The highest rank that anyone in the party has been to. The way there never closes. */
  reachedRank: number;
}

export const BOSSES = LEVELS.flatMap((level) =>
  level.enemies.filter(({ boss }) => boss).map((spawn) => ({ level, spawn })),
);

/** How many more bosses must fall before a level can be entered. The Labyrinth is always open. */
export function bossesOwedFor(levelId: string, climb: Climb): number {
  const rank = LEVELS.find(({ id }) => id === levelId)?.rank ?? 1;
  if (rank <= climb.reachedRank) return 0;
  const below = BOSSES.filter(({ level }) => level.rank === rank - 1);
  const fallen = below.filter(({ spawn }) => climb.bossesDefeated.includes(spawn.id));
  const needed = Math.min(below.length, DIFFICULTY_RULES[climb.difficulty].bossesPerExit);
  return Math.max(0, needed - fallen.length);
}

export const sideBossesInWords = (count: number): string =>
  `${count} more side ${count === 1 ? "boss" : "bosses"}`;
