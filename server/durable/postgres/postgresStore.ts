import { endsWithin } from "../concurrency.ts";
import { SaveError } from "../errors.ts";
import type {
  Append,
  Claim,
  NewSave,
  SaveStore,
  SaveWriter,
  StoredSave,
  ValueStore,
  Wanted,
} from "../store/store.ts";
import { appendCommits, type CommitsToStore } from "./commitRows.ts";
import type { Database } from "./database.ts";
import type { Heartbeat } from "./heartbeat.ts";
import type { Leases } from "./leases.ts";
import { PostgresWriter, type WriterParts } from "./postgresWriter.ts";
import { readSave } from "./readSave.ts";
import { RecordWriter, recordColumns, recordSql } from "./recordRows.ts";
import { checksumOf } from "./tables.ts";
import { ValueTables } from "./valueTables.ts";

const RELEASE_TIMEOUT_MS = 500;

const RECORDS = recordSql(5);

const CREATE = `
  with created as (
    insert into ascent_saves (id, deleted_at) values ($1, $2) on conflict do nothing returning id
  ),
  attached as (
    insert into ascent_attachments select id, $3::text, $4 from created where $3 is not null
  ),
  recorded as (
    ${RECORDS.insert} from created, unnest(${RECORDS.arrays}) as batch (${RECORDS.names})
  )
  select from created`;

const PURGE = `
  with purged as (
    delete from ascent_saves where deleted_at < $1 and id = coalesce($2, id) returning id
  ),
  freed as (delete from ascent_commits using purged where save_id = id),
  forgotten as (
    delete from ascent_set_aside using purged where source <> 'ascent_entries' and key = id
  )
  select id from purged order by id`;

export type StoreParts = {
  database: Database;
  /** A connection of its own, because players wait for each append. */
  journal: Database;
  heartbeat: Heartbeat;
  leases: Leases;
  /** Below the newest only if the store is read-only. */
  layout: number;
  readOnly: boolean;
};

/** Saves in a database that any number of processes share. */
export class PostgresStore implements SaveStore {
  readonly values: ValueStore;

  readonly #parts: StoreParts;
  readonly #writerParts: WriterParts;
  #isClosed = false;

  constructor(parts: StoreParts) {
    const { database, leases } = parts;
    this.#parts = parts;
    this.#writerParts = { database, leases, records: new RecordWriter(database) };
    this.values = new ValueTables(database, () => this.#requireWritable());
  }

  ids(which: "present" | "deleted"): Promise<string[]> {
    const text = "select id from ascent_saves where (deleted_at is null) = $1 order by id";
    return this.#selectIds(text, [which === "present"]);
  }

  async read(id: string, wanted: Wanted): Promise<StoredSave | undefined> {
    const { database, layout } = this.#parts;
    const found = await readSave(database, id, { wanted, layout });
    if (!found) return undefined;
    const { checkpoints: _, ...save } = found;
    return save;
  }

  async create(id: string, { records, attachment, deletedAt }: NewSave): Promise<void> {
    this.#requireWritable();
    if (records.length === 0) throw new SaveError("invalid", "A save needs at least one record.");
    const checksum = attachment === undefined ? undefined : checksumOf(attachment);
    const values = [id, deletedAt, attachment, checksum, ...recordColumns(records)];
    const created = await this.#parts.database.run(CREATE, values);
    if (created.length === 0) throw new SaveError("exists", `Save ${id} exists already.`);
  }

  async acquire(id: string, claim: Claim): Promise<SaveWriter> {
    this.#requireWritable();
    return new PostgresWriter(this.#writerParts, await this.#parts.leases.take(id, claim));
  }

  async append(batch: readonly Append[]): Promise<Map<SaveWriter, Error>> {
    this.#requireWritable();
    const refused = new Map<SaveWriter, Error>();
    const sent = new Map<PostgresWriter, CommitsToStore>();
    for (const { writer, commits } of batch) {
      if (!(writer instanceof PostgresWriter)) throw new TypeError("A writer of another store.");
      // If this fails, the writer refuses the commits.
      if (commits.length > 0 && writer.hasDamage) await writer.setDamageAside().catch(() => {});
      const part = writer.toAppend(commits);
      if (part instanceof Error) refused.set(writer, part);
      else sent.set(writer, part);
    }
    const accepted = await appendCommits(this.#parts.journal, [...sent.values()]).catch((error) => {
      for (const [writer, part] of sent) writer.notAppended(part);
      throw error;
    });
    for (const [writer, part] of sent) {
      if (accepted.has(part.fence.fence)) writer.appended(part);
      else refused.set(writer, writer.notAppended(part));
    }
    return refused;
  }

  holderOf(id: string): Promise<string | undefined> {
    return this.#parts.leases.holderOf(id);
  }

  async undelete(id: string): Promise<void> {
    this.#requireWritable();
    const found = await this.#selectIds(
      "update ascent_saves set deleted_at = null where id = $1 and deleted_at is not null returning id",
      [id],
    );
    if (found.length === 0) throw new SaveError("not-found", `There is no deleted save ${id}.`);
  }

  async purge(deletedBefore: number, id?: string): Promise<string[]> {
    this.#requireWritable();
    return this.#selectIds(PURGE, [deletedBefore, id]);
  }

  async probe(): Promise<void> {
    this.#requireWritable();
    await this.#parts.database.run("update ascent_layout set probed_at = now()");
  }

  /** Gives back the saves still held. The fence refuses any write of theirs that is on its way. */
  async close(): Promise<void> {
    const { database, journal, heartbeat, leases } = this.#parts;
    this.#isClosed = true;
    await endsWithin(leases.releaseAll(), RELEASE_TIMEOUT_MS);
    await Promise.all([database.close(), journal.close(), heartbeat.stop()]);
  }

  #requireWritable(): void {
    if (this.#parts.readOnly) throw new SaveError("read-only", "The saves were opened read-only.");
    if (this.#isClosed) throw new SaveError("unavailable", "The saves have been closed.");
  }

  async #selectIds(text: string, values?: unknown[]): Promise<string[]> {
    return (await this.#parts.database.run<{ id: string }>(text, values)).map(({ id }) => id);
  }
}
