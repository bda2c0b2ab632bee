import { crc32 } from "node:zlib";
import type { Commit, RecordHeader } from "../store/records.ts";
import { type Database, numbers, packed } from "./database.ts";
import { byId, FENCE_ARRAYS, FENCE_NAMES, type Fence, fenceColumns, STILL_OURS } from "./fences.ts";

/** One save's commits of one batch, which make one row. */
export type CommitsToStore = {
  fence: Fence;
  /** The sequence of the save's newest stored record. They may follow no earlier one. */
  base: number;
  commits: readonly Commit[];
};

export type CommitRow = { checksum: number; body: Buffer };

/** A body is this as a line of JSON, and then the edits of its commits in a row. */
type Contents = [base: number, ...[number: number, header: Commit["header"], length: number][]];

const APPEND = `
  with owned as materialized (
    select batch.*
    from unnest(${FENCE_ARRAYS}, $5::bigint[], $6::bigint[], $8::integer[], $9::integer[])
      as batch (${FENCE_NAMES}, last_number, checksum, start, length), ${STILL_OURS}
  ),
  appended as (
    insert into ascent_commits (save_id, fence, last_number, checksum, body)
    select id, fence, last_number, checksum, substring($7::bytea from start + 1 for length)
    from owned where length > 0
  )
  select coalesce(string_agg(fence::text, ' '), '') as fences from owned`;

/** One statement. Resolves with the fences that it accepted. */
export async function appendCommits(
  database: Database,
  batch: readonly CommitsToStore[],
): Promise<Set<string>> {
  const sorted = batch.toSorted((one, other) => byId(one.fence, other.fence));
  const { bytes, starts, lengths } = packed(sorted.map(bodyOf));
  const checksums = lengths.map((length, at) =>
    crc32(bytes.subarray(starts[at], (starts[at] ?? 0) + length)),
  );
  const [accepted] = await database.run<{ fences: string }>(APPEND, [
    ...fenceColumns(sorted.map(({ fence }) => fence)),
    numbers(sorted.map(({ commits }) => commits.at(-1)?.number ?? 0)),
    numbers(checksums),
    bytes,
    numbers(starts),
    numbers(lengths),
  ]);
  return new Set(accepted?.fences.split(" "));
}

function bodyOf({ base, commits }: CommitsToStore): string {
  if (commits.length === 0) return "";
  const contents = [base, ...commits.map((it) => [it.number, it.header, it.edits.length])];
  return `${JSON.stringify(contents)}\n${commits.map(({ edits }) => edits).join("")}`;
}

function parseBody(body: Buffer): { base: number; commits: Commit[] } {
  const text = body.toString();
  let end = text.indexOf("\n") + 1;
  const [base, ...entries] = JSON.parse(text.slice(0, end)) as Contents;
  const commits = entries.map(([number, header, length]) => {
    end += length;
    return { number, header, edits: text.slice(end - length, end) };
  });
  return { base, commits };
}

/** The commits that follow a record, from rows in order, and why any later ones cannot be used. */
export function commitsAfter(
  record: RecordHeader | undefined,
  rows: readonly (CommitRow & { lastNumber: number })[],
): { commits: Commit[]; damage?: string } {
  const commits: Commit[] = [];
  let last = record?.commit ?? 0;
  for (const { lastNumber, checksum, body } of rows) {
    if (lastNumber <= last) continue;
    if (crc32(body) !== checksum) {
      return { commits, damage: `commit ${last + 1} fails its checksum` };
    }
    const stored = parseBody(body);
    if (!record || stored.base > record.sequence) {
      return { commits, damage: `the commits after record ${stored.base} have lost it` };
    }
    for (const commit of stored.commits) {
      if (commit.number <= last) continue;
      if (commit.number > last + 1) return { commits, damage: `commit ${last + 1} is missing` };
      commits.push(commit);
      last = commit.number;
    }
  }
  return { commits };
}
