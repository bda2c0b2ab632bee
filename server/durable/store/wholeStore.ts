import { mapInBulk } from "../concurrency.ts";
import { isSaveError } from "../errors.ts";
import type { SaveStore } from "./store.ts";

/** `id` is a save's id or an entry's key. */
export type Problem = { id: string; problem: string };

export type CopyReport = { saves: number; entries: number; skipped: Problem[] };

export type VerifyReport = { saves: number; problems: Problem[] };

async function everyId(store: SaveStore): Promise<string[]> {
  return [...new Set([...(await store.ids("present")), ...(await store.ids("deleted"))])].sort();
}

/** A trouble of one save or entry is listed; a trouble of the store ends the whole job. */
function listIn(problems: Problem[], id: string): (error: unknown) => undefined {
  return (error) => {
    if (!isSaveError(error, "damaged") && !isSaveError(error, "exists")) throw error;
    problems.push({ id, problem: error.message });
  };
}

/**
 * Copies every save, deleted ones included, with its history and attachment, then every entry.
 * `from` may be in use: each save is copied whole, as it stood at some moment of the copy.
 * What is damaged, or is in `to` already, is left out and reported. Nothing is overwritten.
 */
export async function copyStore(from: SaveStore, to: SaveStore): Promise<CopyReport> {
  const report: CopyReport = { saves: 0, entries: 0, skipped: [] };
  const copySave = async (id: string) => {
    const stored = await from.read(id);
    if (!stored) return;
    report.skipped.push(...stored.damage.map((problem) => ({ id, problem })));
    if (stored.records.length === 0) return;
    const attachment = await from.attachments.read(id).catch(listIn(report.skipped, id));
    await to.create(id, { records: stored.records, attachment, deletedAt: stored.deletedAt });
    report.saves++;
  };
  const copyEntry = async (key: string) => {
    const value = await from.entries.read(key);
    if (value === undefined) return;
    let isNew = false;
    await to.entries.update(key, (current) => {
      isNew = current === undefined;
      return isNew ? value : current;
    });
    if (isNew) report.entries++;
    else report.skipped.push({ id: key, problem: "The entry exists already." });
  };
  await mapInBulk(await everyId(from), (id) => copySave(id).catch(listIn(report.skipped, id)));
  await mapInBulk(await from.entries.keys(), (key) =>
    copyEntry(key).catch(listIn(report.skipped, key)),
  );
  return report;
}

/** Checks every record, attachment and entry of the saves that are not deleted. Changes nothing. */
export async function verifyStore(store: SaveStore): Promise<VerifyReport> {
  const problems: Problem[] = [];
  const ids = await store.ids("present");
  await mapInBulk(ids, async (id) => {
    const stored = await store.read(id);
    for (const problem of stored?.damage ?? []) problems.push({ id, problem });
    await store.attachments.read(id).catch(listIn(problems, id));
  });
  await mapInBulk(await store.entries.keys(), (key) =>
    store.entries.read(key).catch(listIn(problems, key)),
  );
  return { saves: ids.length, problems: problems.sort((a, b) => a.id.localeCompare(b.id)) };
}
