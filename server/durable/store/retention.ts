import { MANUAL, type RecordHeader, UNDO } from "./records.ts";

const HOUR_MS = 3_600_000;
export const DAY_MS = 24 * HOUR_MS;

/** How long a deleted save can be brought back. */
export const GRACE_MS = 30 * DAY_MS;

/** How many entries of each sort a history keeps. One sort never pushes out another. */
export const HISTORY_LIMITS = {
  /** Checkpoints that the game writes by itself, such as at doors. */
  routine: 20,
  hours: 24,
  days: 7,
  manualPerPlayer: 10,
  /** Of all players together. Each player's newest is kept besides. */
  manual: 40,
  pinned: 10,
  /** For loads, for restarts and for repairs, each. */
  undos: 50,
  /** Undos of a return to the last checkpoint. */
  returns: 10,
} as const;

const MAX_PLAYERS = 64;

type Rule = {
  applies(header: RecordHeader): boolean;
  /** Checkpoints are counted in groups. Without this, they are one group. */
  groupOf?(header: RecordHeader): string | number | undefined;
  /** How many of the newest are kept in each group. */
  each: number;
  /** How many are kept in all. */
  most?: number;
};

const isManual = ({ kind }: RecordHeader) => kind === MANUAL;
const isPlayed = ({ kind }: RecordHeader) => kind !== UNDO;
const isReturn = ({ undoes }: RecordHeader) => undoes === "return";
const spanOf = (spanMs: number) => (header: RecordHeader) => Math.floor(header.savedAt / spanMs);
const playerOf = ({ by }: RecordHeader) => by;

// No rule asks how old a checkpoint is, so a wrong clock expires nothing. Hours and days count only if
// they have a checkpoint, so a game left alone loses nothing either.
const RULES: readonly Rule[] = [
  { applies: (header) => isPlayed(header) && !isManual(header), each: HISTORY_LIMITS.routine },
  { applies: isPlayed, groupOf: spanOf(HOUR_MS), each: 1, most: HISTORY_LIMITS.hours },
  { applies: isPlayed, groupOf: spanOf(DAY_MS), each: 1, most: HISTORY_LIMITS.days },
  // The last ones of any kind, so that a game whose every checkpoint is manual has as many.
  { applies: isPlayed, each: HISTORY_LIMITS.routine },
  {
    applies: isManual,
    groupOf: playerOf,
    each: HISTORY_LIMITS.manualPerPlayer,
    most: HISTORY_LIMITS.manual,
  },
  { applies: isManual, groupOf: playerOf, each: 1, most: MAX_PLAYERS },
  { applies: ({ pinned }) => pinned === true, each: Infinity },
  { applies: isReturn, each: HISTORY_LIMITS.returns },
  {
    applies: (header) => !isPlayed(header) && !isReturn(header),
    groupOf: ({ undoes }) => (undoes === "restore" || undoes === "repair" ? undoes : "replace"),
    each: HISTORY_LIMITS.undos,
  },
];

/**
 * The checkpoints that the history keeps, of a list given newest first.
 * Pruning early or late leaves the same history, so a store may prune when it suits it.
 */
export function retained<Item extends { header: RecordHeader }>(
  checkpoints: readonly Item[],
): Item[] {
  const replaced = new Set(checkpoints.map(({ header }) => header.replaces));
  const candidates = checkpoints.filter(
    ({ header }) => header.pinned || !replaced.has(header.sequence),
  );
  const kept = new Set<Item>();
  for (const { applies, groupOf, each, most = Infinity } of RULES) {
    const counts = new Map<unknown, number>();
    let total = 0;
    for (const item of candidates) {
      if (!applies(item.header)) continue;
      const group = groupOf?.(item.header);
      const count = counts.get(group) ?? 0;
      if (count >= each) continue;
      counts.set(group, count + 1);
      kept.add(item);
      if (++total === most) break;
    }
  }
  return candidates.filter((item) => kept.has(item));
}
