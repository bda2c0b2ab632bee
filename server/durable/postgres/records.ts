import { retained } from "../store/retention.ts";
import {
  AUTOSAVE,
  type RecordHeader,
  type SaveRecord,
  type StoredSave,
  type WantedRecord,
} from "../store/store.ts";
import type { Database } from "./database.ts";
import { checksumOf, isWhole } from "./tables.ts";

/** Each autosave overwrites this slot. A checkpoint's slot is its sequence. */
const AUTOSAVE_SLOT = 0;

export const RECORD_COLUMNS = "slot, sequence, header, document, checksum";
export const IS_WHOLE_RECORD = isWhole("header || document");

/** A record's values, in the order of `RECORD_COLUMNS`. */
export function rowOf({ header, json }: SaveRecord): unknown[] {
  const slot = header.kind === AUTOSAVE ? AUTOSAVE_SLOT : header.sequence;
  const headerJson = JSON.stringify(header);
  return [slot, header.sequence, headerJson, json, checksumOf(headerJson, json)];
}

const READ = `
  with checked as materialized (
    select ${RECORD_COLUMNS}, ${IS_WHOLE_RECORD} as is_whole from ascent_records where save_id = $1
  )
  select deleted_at, slot, header, is_whole,
    case when $2 in ('all', slot::text)
      or $2 = 'newest' and sequence = (select max(sequence) from checked where is_whole)
    then document else '' end as document
  from ascent_saves left join checked on true
  where id = $1
  order by sequence desc`;

type Row = { deleted_at: number | null } & (
  | { slot: null }
  | { slot: string; header: string; is_whole: boolean; document: string }
);

export type FoundSave = StoredSave<SaveRecord> & {
  /** Newest first, those that are due for pruning included. */
  checkpoints: SaveRecord[];
};

/** One snapshot of a save. Records whose document was not asked for have an empty `json`. */
export async function readSave(
  database: Database,
  id: string,
  documents: WantedRecord | "all" | "none",
): Promise<FoundSave | undefined> {
  const rows = await database.run<Row>(READ, [id, documents]);
  if (!rows[0]) return undefined;

  const good: SaveRecord[] = [];
  const damage: string[] = [];
  for (const row of rows) {
    if (row.slot === null) {
      damage.push("every record is missing");
    } else if (row.is_whole) {
      good.push({ header: JSON.parse(row.header) as RecordHeader, json: row.document });
    } else {
      const name = Number(row.slot) === AUTOSAVE_SLOT ? "the autosave" : `checkpoint ${row.slot}`;
      damage.push(`${name} fails its checksum`);
    }
  }
  const checkpoints = good.filter(({ header }) => header.kind !== AUTOSAVE);
  const records = retained(checkpoints);
  if (good[0]?.header.kind === AUTOSAVE) records.unshift(good[0]);
  return { records, checkpoints, damage, deletedAt: rows[0].deleted_at ?? undefined };
}
