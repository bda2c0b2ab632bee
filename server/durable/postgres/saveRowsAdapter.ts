import type { Adapter } from "lowdb";
import { retained } from "../store/retention.ts";
import { AUTOSAVE, type RecordHeader, type SaveRecord } from "../store/store.ts";
import type { Database } from "./database.ts";
import type { Lease, Leases } from "./leases.ts";
import { IS_WHOLE_RECORD, RECORD_COLUMNS, readSave, rowOf } from "./records.ts";

const WRITE = `
  written as (
    insert into ascent_records (save_id, ${RECORD_COLUMNS})
    select id, $7, $8, $9, $10, $11 from owned
    on conflict (save_id, slot) do update
    set sequence = excluded.sequence, header = excluded.header, document = excluded.document,
      checksum = excluded.checksum
  )`;

const WRITE_AND_PRUNE = `${WRITE},
  pruned as (
    delete from ascent_records using owned where save_id = id and slot = any($12::bigint[])
  )`;

const SET_DAMAGE_ASIDE = `
  damaged as (
    delete from ascent_records using owned where save_id = id and not ${IS_WHOLE_RECORD}
    returning ascent_records.*
  ),
  kept as (
    insert into ascent_set_aside (source, key, contents)
    select 'ascent_records', save_id, to_jsonb(damaged) from damaged
  )`;

/** All that pruning needs to remember of a checkpoint. */
const outlineOf = ({ header }: SaveRecord) => ({ header: { ...header, summary: null } });

/**
 * The lowdb adapter of one save, for the holder of its lease. It reads the newest good record of
 * either kind. A write is one statement, which checks the fence, stores the record and prunes.
 */
export class SaveRowsAdapter implements Adapter<SaveRecord | null> {
  /** What the last `read` found wrong. */
  damage: string[] = [];

  readonly #database: Database;
  readonly #leases: Leases;
  readonly #lease: Lease;
  #checkpoints: { header: RecordHeader }[] = [];

  constructor(database: Database, leases: Leases, lease: Lease) {
    this.#database = database;
    this.#leases = leases;
    this.#lease = lease;
  }

  async read(): Promise<SaveRecord | null> {
    const found = await readSave(this.#database, this.#lease.id, "newest");
    this.damage = found?.damage ?? [];
    this.#checkpoints = found?.checkpoints.map(outlineOf) ?? [];
    return found?.records[0] ?? null;
  }

  async write(record: SaveRecord | null): Promise<void> {
    if (!record) throw new TypeError("A save cannot be emptied.");
    if (this.damage.length > 0) {
      await this.#leases.change(this.#lease, { steps: SET_DAMAGE_ASIDE });
      this.damage = [];
    }
    const { kind, sequence } = record.header;
    const values = rowOf(record);
    if (kind === AUTOSAVE) {
      return this.#leases.change(this.#lease, { steps: WRITE, values, sequence });
    }

    const history = [outlineOf(record), ...this.#checkpoints];
    const kept = retained(history);
    values.push(
      history.filter((item) => !kept.includes(item)).map(({ header }) => header.sequence),
    );
    await this.#leases.change(this.#lease, { steps: WRITE_AND_PRUNE, values, sequence });
    this.#checkpoints = kept;
  }
}
