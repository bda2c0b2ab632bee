import { isUtf8 } from "node:buffer";
import { SaveError } from "../errors.ts";
import { AUTOSAVE, type SaveRecord } from "../store/records.ts";
import { type Database, numbers, packed } from "./database.ts";
import { byId, FENCE_ARRAYS, FENCE_NAMES, type Fence, fenceColumns, STILL_OURS } from "./fences.ts";
import { checksumOf, isWhole } from "./tables.ts";

/** Each autosave overwrites this slot. A checkpoint's slot is its sequence. */
export const AUTOSAVE_SLOT = 0;
export const IS_WHOLE_RECORD = isWhole("header || document");

const MAX_BATCH_BYTES = 2 ** 20;
/** More than one, so that a large save does not hold up the rest. */
const MAX_BATCHES_AT_ONCE = 2;
/** A statement costs more than a record does, so on a busy process they wait for each other. */
const GATHER_MS = 50;
const ENOUGH_GATHERED = 16;

/** The SQL for storing what `recordColumns` gives, as the parameters from $`first` on. */
export function recordSql(first: number) {
  const [slots, sequences, headers, checksums, bytes, starts, lengths] = Array.from(
    { length: 7 },
    (_, index) => `$${first + index}`,
  );
  return {
    arrays: `${slots}::bigint[], ${sequences}::bigint[], ${headers}::text[], ${checksums}::bytea[],
      ${starts}::integer[], ${lengths}::integer[]`,
    names: "slot, sequence, header, checksum, start, length",
    insert: `insert into ascent_records (save_id, slot, sequence, header, checksum, document)
      select id, slot, sequence, header, checksum,
        convert_from(substring(${bytes}::bytea from start + 1 for length), 'UTF8')`,
  };
}

export function recordColumns(records: readonly SaveRecord[]): unknown[] {
  const headers = records.map(({ header }) => JSON.stringify(header));
  const { bytes, starts, lengths } = packed(records.map(({ document }) => document));
  return [
    records.map(({ header }) => (header.kind === AUTOSAVE ? AUTOSAVE_SLOT : header.sequence)),
    records.map(({ header }) => header.sequence),
    headers,
    records.map(({ document }, index) => checksumOf(headers[index] ?? "", document)),
    bytes,
    numbers(starts),
    numbers(lengths),
  ];
}

export type RecordToStore = {
  fence: Fence;
  record: SaveRecord;
  /** The checkpoints that it pushes out of the history. */
  pruned: number[];
  /** The commits up to this number are known to be gone already. */
  freedBefore: number;
  /** Whether it also takes the place of every commit from earlier openings. */
  endsEarlierRuns: boolean;
};

const RECORDS = recordSql(9);

const WRITE = `
  with owned as materialized (
    select batch.*
    from unnest(${FENCE_ARRAYS}, $5::text[], $6::bigint[], $7::bigint[], $8::bool[], ${RECORDS.arrays})
      as batch (${FENCE_NAMES}, pruned, freed_before, last_commit, ends_earlier_runs, ${RECORDS.names}),
      ${STILL_OURS}
  ),
  written as (
    ${RECORDS.insert} from owned
    on conflict (save_id, slot) do update
    set sequence = excluded.sequence, header = excluded.header, document = excluded.document,
      checksum = excluded.checksum
  ),
  pruned as (
    delete from ascent_records as records using owned
    where save_id = id and records.slot = any(pruned::bigint[])
  ),
  freed as (
    delete from ascent_commits using owned
    where save_id = id and last_number > freed_before and last_number <= last_commit
  ),
  ended as (
    delete from ascent_commits as commits using owned
    where ends_earlier_runs and save_id = id and last_number > last_commit
      and commits.fence <> owned.fence
  )
  select fence from owned`;

type Waiting = RecordToStore & { resolve(isStored: boolean): void; reject(error: unknown): void };

/** Writes records. Those that arrive close together share a statement. */
export class RecordWriter {
  readonly #database: Database;
  readonly #waiting: Waiting[] = [];
  #running = 0;
  #last: { at: number; onlySave?: string } = { at: -Infinity };
  #timer: NodeJS.Timeout | undefined;

  constructor(database: Database) {
    this.#database = database;
  }

  /** Resolves with false if the fence refused it. */
  async write(toStore: RecordToStore): Promise<boolean> {
    const { document } = toStore.record;
    // The database would refuse the whole batch.
    if (!isUtf8(document) || document.includes(0)) {
      throw new SaveError("invalid", `A record of save ${toStore.fence.id} is not JSON in UTF-8.`);
    }
    return new Promise((resolve, reject) => {
      this.#waiting.push({ ...toStore, resolve, reject });
      this.#sendWhenDue();
    });
  }

  #sendWhenDue(): void {
    const [first, second] = this.#waiting;
    if (!first || this.#running === MAX_BATCHES_AT_ONCE) return;
    clearTimeout(this.#timer);
    const isAlone = !second && first.fence.id === this.#last.onlySave;
    const waitMs = this.#last.at + GATHER_MS - performance.now();
    if (isAlone || waitMs < 1 || this.#waiting.length >= ENOUGH_GATHERED) void this.#send();
    else this.#timer = setTimeout(() => this.#sendWhenDue(), waitMs);
  }

  async #send(): Promise<void> {
    const batch = this.#nextBatch();
    const onlySave = batch.length === 1 ? batch[0]?.fence.id : undefined;
    this.#last = { at: performance.now(), onlySave };
    this.#running++;
    try {
      const rows = await this.#database.run<{ fence: string }>(WRITE, columnsOf(batch));
      const accepted = new Set(rows.map(({ fence }) => fence));
      for (const { fence, resolve } of batch) resolve(accepted.has(fence.fence));
    } catch (error) {
      for (const { reject } of batch) reject(error);
    }
    this.#running--;
    this.#sendWhenDue();
  }

  #nextBatch(): Waiting[] {
    let bytes = 0;
    const firstLeft = this.#waiting.findIndex(({ record }, index) => {
      bytes += record.document.length;
      return index > 0 && bytes > MAX_BATCH_BYTES;
    });
    const batch = this.#waiting.splice(0, firstLeft < 0 ? Infinity : firstLeft);
    return batch.sort((one, other) => byId(one.fence, other.fence));
  }
}

function columnsOf(batch: readonly RecordToStore[]): unknown[] {
  return [
    ...fenceColumns(batch.map(({ fence }) => fence)),
    batch.map(({ pruned }) => numbers(pruned)),
    batch.map(({ freedBefore }) => freedBefore),
    batch.map(({ record }) => record.header.commit ?? 0),
    batch.map(({ endsEarlierRuns }) => endsEarlierRuns),
    ...recordColumns(batch.map(({ record }) => record)),
  ];
}
