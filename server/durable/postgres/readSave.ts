import { AUTOSAVE, type RecordHeader, type SaveRecord } from "../store/records.ts";
import { retained } from "../store/retention.ts";
import type { StoredSave, Wanted } from "../store/store.ts";
import { commitsAfter } from "./commitRows.ts";
import type { Database } from "./database.ts";
import { AUTOSAVE_SLOT, IS_WHOLE_RECORD } from "./recordRows.ts";

const COMMITS = `(
  select json_agg(json_build_array(last_number, checksum, encode(body, 'base64')) order by last_number)
  from ascent_commits where save_id = $1
)`;

// One statement, and so one snapshot. A document that is neither checked nor sent is not even read.
const readWith = (commits: string) => `
  with checked as materialized (
    select slot, sequence, header, document,
      case when $3 or slot::text = $2 or sequence = max(sequence) over ()
        then ${IS_WHOLE_RECORD} else true
      end as is_whole
    from ascent_records where save_id = $1
  )
  select deleted_at, ${commits} as commits, (
    select json_agg(json_build_array(slot, sequence, header, is_whole) order by sequence desc)
    from checked
  ) as records, null as slot, null as document
  from ascent_saves where id = $1
  union all
  select null, null, null, slot, document from checked
  where is_whole and ($2 in ('all', slot::text)
    or $2 = 'newest' and sequence = (select max(sequence) from checked where is_whole))`;

const READ = readWith(COMMITS);
const READ_LAYOUT_1 = readWith("null::json");

type SaveRow = {
  slot: null;
  deleted_at: number | null;
  commits: [lastNumber: number, checksum: number, base64: string][] | null;
  records: [slot: number, sequence: number, header: string, isWhole: boolean][] | null;
};
type DocumentRow = { slot: string; document: string };

export type FoundSave = StoredSave & {
  /** Newest first, those that are due for pruning included. */
  checkpoints: SaveRecord[];
};

export type ReadOptions = {
  wanted: Wanted;
  layout: number;
  /** Otherwise only the wanted records are checked, and the one that the save would open from. */
  checksAll?: boolean;
};

export async function readSave(
  database: Database,
  id: string,
  { wanted, layout, checksAll = wanted === "all" }: ReadOptions,
): Promise<FoundSave | undefined> {
  const text = layout === 1 ? READ_LAYOUT_1 : READ;
  const rows = await database.run<SaveRow | DocumentRow>(text, [id, wanted, checksAll]);
  const save = rows.find((row): row is SaveRow => row.slot === null);
  if (!save) return undefined;

  const documents = new Map(rows.map((row) => [row.slot, row.slot === null ? "" : row.document]));
  const good: SaveRecord[] = [];
  const damage = save.records ? [] : ["every record is missing"];
  for (const [slot, sequence, json, isWhole] of save.records ?? []) {
    const header = isWhole ? parseHeader(json) : undefined;
    if (header?.sequence === sequence) {
      good.push({ header, document: Buffer.from(documents.get(`${slot}`) ?? "") });
    } else {
      const name = slot === AUTOSAVE_SLOT ? "the autosave" : `checkpoint ${slot}`;
      damage.push(`${name} fails its checksum`);
    }
  }
  if (damage.length > 0 && !checksAll) {
    return readSave(database, id, { wanted, layout, checksAll: true });
  }

  const checkpoints = good.filter(({ header }) => header.kind !== AUTOSAVE);
  const records = retained(checkpoints);
  if (good[0]?.header.kind === AUTOSAVE) records.unshift(good[0]);
  const commitRows = (save.commits ?? []).map(([lastNumber, checksum, base64]) => ({
    lastNumber,
    checksum,
    body: Buffer.from(base64, "base64"),
  }));
  const { commits, damage: broken } = commitsAfter(records[0]?.header, commitRows);
  if (broken) damage.push(broken);
  return { records, checkpoints, commits, damage, deletedAt: save.deleted_at ?? undefined };
}

/** That of a record which was not checked may be anything. */
function parseHeader(json: string): RecordHeader | undefined {
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}
