import { MANUAL, type RecordHeader, UNDO } from "./store.ts";

const HOUR_MS = 3_600_000;
const DAY_MS = 24 * HOUR_MS;

/** How long a deleted save or an undo record can be brought back. */
export const GRACE_MS = 30 * DAY_MS;

type Rule = {
  /** The newest checkpoint of each group is kept; `undefined` is no group. */
  groupOf(header: RecordHeader, newest: RecordHeader): string | number | undefined;
  groups: number;
};

const played = (groupOf: (header: RecordHeader) => number): Rule["groupOf"] => {
  return (header) => (header.kind === UNDO ? undefined : groupOf(header));
};

// Hours and days count only if they have a checkpoint, so a game left alone loses nothing.
const RULES: readonly Rule[] = [
  { groups: 20, groupOf: played(({ sequence }) => sequence) },
  { groups: 24, groupOf: played(({ savedAt }) => Math.floor(savedAt / HOUR_MS)) },
  { groups: 7, groupOf: played(({ savedAt }) => Math.floor(savedAt / DAY_MS)) },
  { groups: 64, groupOf: ({ kind, by }) => (kind === MANUAL ? (by ?? "") : undefined) },
  {
    groups: 50,
    groupOf: ({ kind, savedAt, sequence }, newest) =>
      kind === UNDO && newest.savedAt - savedAt <= GRACE_MS ? sequence : undefined,
  },
];

/**
 * The checkpoints that the history keeps, of a list given newest first.
 * Pruning early or late leaves the same history, so a store may prune when it suits it.
 */
export function retained<Item extends { header: RecordHeader }>(
  checkpoints: readonly Item[],
): Item[] {
  const newest = checkpoints[0]?.header;
  if (!newest) return [];
  const replaced = new Set(checkpoints.map(({ header }) => header.replaces));
  const candidates = checkpoints.filter(({ header }) => !replaced.has(header.sequence));
  const kept = new Set<Item>();
  for (const { groupOf, groups } of RULES) {
    const seen = new Set<string | number>();
    for (const item of candidates) {
      const group = groupOf(item.header, newest);
      if (group === undefined || seen.has(group)) continue;
      kept.add(item);
      if (seen.add(group).size === groups) break;
    }
  }
  return candidates.filter((item) => kept.has(item));
}
