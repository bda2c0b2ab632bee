import { mapInBulk } from "../concurrency.ts";
import { isSaveError } from "../errors.ts";
import { AUTOSAVE, documentAfter, fold, newRun, type SaveRecord } from "./records.ts";
import { DAMAGED, type SaveStore, type ShelfName, type StoredSave } from "./store.ts";

/** `id` is a save's id or an entry's key, and empty for the store itself. */
export type Problem = { id: string; problem: string };

export type CopyReport = { saves: number; entries: number; skipped: Problem[] };

export type VerifyReport = { saves: number; problems: Problem[] };

export type ProgressOptions = { onProgress?(done: number, total: number): void };

/** Works through saves and then entries. A trouble of one is listed; one of the store ends the job. */
async function visitAll(
  store: SaveStore,
  ids: string[],
  visit: { save(id: string): Promise<void>; entry(key: string): Promise<void> },
  { problems, onProgress }: ProgressOptions & { problems: Problem[] },
): Promise<void> {
  const keys = await store.values.keys();
  let done = 0;
  const listing = (work: (id: string) => Promise<void>) => async (id: string) => {
    await work(id).catch((error) => {
      if (!isSaveError(error, "damaged") && !isSaveError(error, "exists")) throw error;
      problems.push({ id, problem: error.message });
    });
    onProgress?.(++done, ids.length + keys.length);
  };
  await mapInBulk(ids, listing(visit.save));
  await mapInBulk(keys, listing(visit.entry));
}

/** A damaged value is listed, and counts as missing. */
async function readValue(store: SaveStore, shelf: ShelfName, id: string, problems: Problem[]) {
  const value = await store.values.read(shelf, id);
  if (value !== DAMAGED) return value;
  const what = shelf === "entries" ? "the entry" : "its attachment";
  problems.push({ id, problem: `${what} is unreadable, cut short or fails its checksum` });
  return undefined;
}

/**
 * The records of a copy, with the commits folded in. Its newest has a run of its own, so that if a
 * host puts the copy back, no later commit of the original is taken to follow it.
 */
function recordsOfCopy(id: string, { records, commits }: StoredSave): SaveRecord[] {
  const [newest, ...older] = records;
  if (!newest) return [];
  const run = newRun();
  if (commits.length === 0) return [{ ...newest, header: { ...newest.header, run } }, ...older];
  const checkpoints = records.filter(({ header }) => header.kind !== AUTOSAVE);
  return [fold(id, newest, commits, run), ...checkpoints];
}

/**
 * Copies every save, deleted ones included, with its history and attachment, then every entry.
 * `from` may be in use: each save is copied whole, as it stood at some moment of the copy.
 * What is damaged, or is in `to` already, is left out and reported. Nothing is overwritten.
 */
export async function copyStore(
  from: SaveStore,
  to: SaveStore,
  { onProgress }: ProgressOptions = {},
): Promise<CopyReport> {
  const report: CopyReport = { saves: 0, entries: 0, skipped: [] };
  const problems = report.skipped;
  const save = async (id: string) => {
    const stored = await from.read(id, "all");
    if (!stored) return;
    problems.push(...stored.damage.map((problem) => ({ id, problem })));
    const records = recordsOfCopy(id, stored);
    if (records.length === 0) return;
    const attachment = await readValue(from, "attachments", id, problems);
    await to.create(id, { records, attachment, deletedAt: stored.deletedAt });
    report.saves++;
  };
  const entry = async (key: string) => {
    const value = await readValue(from, "entries", key, problems);
    if (value === undefined) return;
    if (await to.values.swap("entries", key, undefined, value)) report.entries++;
    else problems.push({ id: key, problem: "The entry exists already." });
  };
  const ids = new Set([...(await from.ids("present")), ...(await from.ids("deleted"))]);
  await visitAll(from, [...ids].sort(), { save, entry }, { problems, onProgress });
  return report;
}

/** Checks every record, commit, attachment and entry of the saves that are not deleted. */
export async function verifyStore(
  store: SaveStore,
  { onProgress }: ProgressOptions = {},
): Promise<VerifyReport> {
  const problems = ((await store.damage?.()) ?? []).map((problem) => ({ id: "", problem }));
  const save = async (id: string) => {
    const {
      records: [newest] = [],
      commits = [],
      damage = [],
    } = (await store.read(id, "all")) ?? {};
    problems.push(...damage.map((problem) => ({ id, problem })));
    await readValue(store, "attachments", id, problems);
    if (newest && commits.length > 0) documentAfter(id, newest, commits);
  };
  const entry = async (key: string) => void (await readValue(store, "entries", key, problems));
  const ids = await store.ids("present");
  await visitAll(store, ids, { save, entry }, { problems, onProgress });
  return { saves: ids.length, problems: problems.sort((a, b) => a.id.localeCompare(b.id)) };
}
