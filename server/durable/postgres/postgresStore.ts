import { Low } from "lowdb";
import { endsWithin } from "../concurrency.ts";
import { SaveError } from "../errors.ts";
import type {
  Claim,
  NewSave,
  SaveRecord,
  SaveStore,
  SaveWriter,
  StoredSave,
  WantedRecord,
} from "../store/store.ts";
import type { Database } from "./database.ts";
import { type LeaseParts, Leases } from "./leases.ts";
import { RECORD_COLUMNS, readSave, rowOf } from "./records.ts";
import { SaveRowsAdapter } from "./saveRowsAdapter.ts";
import { tableShelf } from "./tableShelf.ts";
import { checksumOf } from "./tables.ts";

const RELEASE_TIMEOUT_MS = 500;

const CREATE = `
  with created as (
    insert into ascent_saves (id, deleted_at) values ($1, $2) on conflict do nothing returning id
  ),
  attached as (
    insert into ascent_attachments select id, $3::text, $4 from created where $3 is not null
  ),
  recorded as (
    insert into ascent_records (save_id, ${RECORD_COLUMNS})
    select * from created, unnest($5::bigint[], $6::bigint[], $7::text[], $8::text[], $9::bytea[])
  )
  select from created`;

const PURGE = `
  with purged as (delete from ascent_saves where deleted_at < $1 returning id),
  forgotten as (
    delete from ascent_set_aside using purged where source <> 'ascent_entries' and key = id
  )
  select id from purged order by id`;

/** Saves in a database that any number of processes share. */
export class PostgresStore implements SaveStore {
  readonly readOnly: boolean;
  readonly attachments: SaveStore["attachments"];
  readonly entries: SaveStore["entries"];

  readonly #database: Database;
  readonly #renewals: Database;
  readonly #leases: Leases;
  #isClosed = false;

  constructor(parts: LeaseParts, readOnly: boolean) {
    const { database } = parts;
    this.readOnly = readOnly;
    this.#database = database;
    this.#renewals = parts.renewals;
    this.#leases = new Leases(parts);
    const requireWritable = () => this.#requireWritable();
    this.attachments = tableShelf(database, "ascent_attachments", requireWritable);
    this.entries = {
      ...tableShelf(database, "ascent_entries", requireWritable),
      keys: () => this.#selectIds("select key as id from ascent_entries order by key"),
    };
  }

  ids(which: "present" | "deleted"): Promise<string[]> {
    const text = "select id from ascent_saves where (deleted_at is null) = $1 order by id";
    return this.#selectIds(text, [which === "present"]);
  }

  inspect(id: string): Promise<StoredSave<SaveRecord> | undefined> {
    return this.#read(id, "none");
  }

  read(id: string, wanted?: WantedRecord): Promise<StoredSave<SaveRecord> | undefined> {
    return this.#read(id, wanted ?? "all");
  }

  async create(id: string, { records, attachment, deletedAt }: NewSave): Promise<void> {
    this.#requireWritable();
    const rows = records.map(rowOf);
    if (!rows[0]) throw new SaveError("invalid", "A save needs at least one record.");
    const columns = rows[0].map((_, column) => rows.map((row) => row[column]));
    const attached: string | undefined = JSON.stringify(attachment);
    const values = [id, deletedAt, attached, attached && checksumOf(attached), ...columns];
    const created = await this.#database.run(CREATE, values);
    if (created.length === 0) throw new SaveError("exists", `Save ${id} exists already.`);
  }

  async acquire(id: string, claim: Claim): Promise<SaveWriter> {
    this.#requireWritable();
    const leases = this.#leases;
    const lease = await leases.take(id, claim);
    const release = () => leases.release([lease]);
    // Read only now that the fence has moved: no write of the last holder can come after this.
    const adapter = new SaveRowsAdapter(this.#database, leases, lease);
    const low = new Low<SaveRecord | null>(adapter, null);
    await low.read().catch(async (error) => {
      await release();
      throw error;
    });
    return {
      newest: low.data ?? undefined,
      damage: adapter.damage,
      async write(record) {
        low.data = record;
        await low.write();
        low.data = null;
      },
      delete: (deletedAt) => leases.change(lease, { deletedAt }),
      release,
    };
  }

  holderOf(id: string): Promise<string | undefined> {
    return this.#leases.holderOf(id);
  }

  async undelete(id: string): Promise<void> {
    this.#requireWritable();
    const found = await this.#selectIds(
      "update ascent_saves set deleted_at = null where id = $1 and deleted_at is not null returning id",
      [id],
    );
    if (found.length === 0) throw new SaveError("not-found", `There is no deleted save ${id}.`);
  }

  async purge(deletedBefore: number): Promise<string[]> {
    this.#requireWritable();
    return this.#selectIds(PURGE, [deletedBefore]);
  }

  async probe(): Promise<void> {
    this.#requireWritable();
    await this.#database.run("update ascent_layout set probed_at = now()");
  }

  /** Gives back the saves still held. The fence refuses any write of theirs that is on its way. */
  async close(): Promise<void> {
    this.#isClosed = true;
    await endsWithin(this.#leases.close(), RELEASE_TIMEOUT_MS);
    await Promise.all([this.#database.close(), this.#renewals.close()]);
  }

  #requireWritable(): void {
    if (this.readOnly) throw new SaveError("read-only", "The saves were opened read-only.");
    if (this.#isClosed) throw new SaveError("unavailable", "The saves have been closed.");
  }

  async #read(id: string, documents: WantedRecord | "all" | "none") {
    const found = await readSave(this.#database, id, documents);
    return found && { records: found.records, damage: found.damage, deletedAt: found.deletedAt };
  }

  async #selectIds(text: string, values?: unknown[]): Promise<string[]> {
    return (await this.#database.run<{ id: string }>(text, values)).map(({ id }) => id);
  }
}
