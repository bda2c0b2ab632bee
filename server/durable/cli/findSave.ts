import { type CheckpointChoice, findCheckpoint } from "../engine/history.ts";
import { newestOf, SaveReader } from "../engine/saveReader.ts";
import { isValidKey } from "../engine/shelf.ts";
import { notFound } from "../errors.ts";
import { documentAfter, headerAfter, type SaveRecord } from "../store/records.ts";
import type { Wanted } from "../store/store.ts";
import { openStoreAt, type StoreLocation } from "./location.ts";

/** Changes nothing and takes no lock, and so works beside a live server. */
export async function readSaves<Result>(
  location: StoreLocation,
  read: (saves: SaveReader<unknown>) => Promise<Result>,
): Promise<Result> {
  const store = await openStoreAt(location, { readOnly: true });
  return read(new SaveReader(store)).finally(() => store.close());
}

export function checkpointChoice(text: string): CheckpointChoice {
  if (text === "latest") return text;
  if (/^\d{1,15}$/.test(text)) return Number(text);
  throw new Error(`A checkpoint is a number from the history, or "latest".`);
}

/** Unlike the engine's readers, this finds a deleted save too, such as a match that has ended. */
export async function findSave(saves: SaveReader<unknown>, id: string, wanted: Wanted) {
  const stored = isValidKey(id) ? await saves.store.read(id, wanted) : undefined;
  if (!stored) throw notFound(id);
  const headers = stored.records.map(({ header }) => header);
  return { ...stored, headers, newest: newestOf(id, stored) };
}

/** The save as its room would open it now, or one of its checkpoints. */
export async function readDocument(saves: SaveReader<unknown>, id: string, at?: CheckpointChoice) {
  if (at === undefined) {
    const { newest, commits } = await findSave(saves, id, "newest");
    const header = headerAfter(newest.header, commits);
    return { header, document: documentAfter(id, newest, commits) };
  }
  const { sequence } = findCheckpoint(id, (await findSave(saves, id, "none")).headers, at);
  const { records, headers } = await findSave(saves, id, sequence);
  const record = records[headers.indexOf(findCheckpoint(id, headers, sequence))] as SaveRecord;
  return { header: record.header, document: documentAfter(id, record, []) };
}
