import { createHash } from "node:crypto";
import { SaveError } from "../errors.ts";
import type { Database } from "./database.ts";

// JSON is kept as text: jsonb would reorder keys, refuse \u0000 and cost a parse on every write.
// The spare room in each page lets an autosave leave the indexes alone.
const LAYOUT_1 = `
  create sequence ascent_fences;
  create table ascent_saves (
    id text collate "C" primary key,
    deleted_at double precision,
    fence bigint not null default 0,
    holder text,
    lease_ends_at timestamptz,
    wanted_until timestamptz,
    written_sequence bigint not null default 0
  ) with (fillfactor = 50);
  create table ascent_records (
    save_id text collate "C" references ascent_saves on delete cascade,
    slot bigint,
    sequence bigint not null,
    header text not null,
    document text not null,
    checksum bytea not null,
    primary key (save_id, slot)
  ) with (fillfactor = 70);
  create table ascent_attachments (
    key text collate "C" primary key references ascent_saves on delete cascade,
    value text not null,
    checksum bytea not null
  );
  create table ascent_entries (
    key text collate "C" primary key,
    value text not null,
    checksum bytea not null
  );
  create table ascent_set_aside (
    source text not null,
    key text not null,
    contents jsonb not null,
    set_aside_at timestamptz not null default now()
  )`;

// A node of layout 1 may still be running. It keeps a lease in each save's row and knows no commits.
// So a save that has a `process` shows it a lease without end, and the check stops it taking one.
// Commits have no foreign or unique key, each of which would cost a look-up for every row.
const LAYOUT_2 = `
  create table ascent_processes (
    id bigint primary key,
    renewed_at timestamptz not null,
    database_started_at timestamptz not null
  ) with (fillfactor = 10);
  alter table ascent_saves
    add process bigint,
    add turn integer not null default 0,
    add constraint this_save_needs_a_newer_server
      check (process is null or holder is null or lease_ends_at = 'infinity') not valid;
  create index ascent_saves_held on ascent_saves (process) where holder is not null;
  create index ascent_saves_wanted on ascent_saves (process) where wanted_until is not null;
  create table ascent_commits (
    fence bigint not null,
    last_number bigint not null,
    checksum bigint not null,
    save_id text collate "C" not null,
    body bytea not null
  ) with (autovacuum_vacuum_cost_delay = 0, vacuum_truncate = false);
  create index ascent_commits_in_order on ascent_commits (save_id, last_number)`;

/** Each leads from the layout before it. A new database goes through them all. */
const MIGRATIONS = [LAYOUT_1, LAYOUT_2];
export const LAYOUT = MIGRATIONS.length;

const migrationTo = (layout: number) => `
  do $$ begin
    if not exists (select from ascent_layout where version >= ${layout}) then
      ${MIGRATIONS[layout - 1]};
      delete from ascent_layout;
      insert into ascent_layout (version) values (${layout});
    end if;
  end $$`;

// One transaction. Of the processes that start together, one migrates and the rest find it done.
const MIGRATE = `
  select pg_advisory_xact_lock(hashtext('ascent_layout'));
  create table if not exists ascent_layout (version integer primary key, probed_at timestamptz);
  ${MIGRATIONS.map((_, index) => migrationTo(index + 1)).join(";")}`;

/** Brings the tables up to date if it may, and returns the layout that they then have. */
export async function requireTables(database: Database, mayChange: boolean): Promise<number> {
  const layout = await layoutOf(database);
  if (layout > LAYOUT) {
    const message = `Its tables have layout ${layout}, and this version reads ${LAYOUT}.`;
    throw new SaveError("unusable", message);
  }
  if (layout === 0 && !mayChange) throw new SaveError("unusable", "It holds no saves.");
  if (layout === LAYOUT || !mayChange) return layout;
  await database.runScript(MIGRATE);
  return LAYOUT;
}

async function layoutOf(database: Database): Promise<number> {
  const found = await database.run("select where to_regclass('ascent_layout') is not null");
  if (found.length === 0) return 0;
  const [layout] = await database.run<{ version: number | null }>(
    "select max(version) as version from ascent_layout",
  );
  return layout?.version ?? 0;
}

/** Made here and checked by the database, so that listing a save transfers no document. */
export function checksumOf(...texts: (string | Buffer)[]): Buffer {
  return texts.reduce((hash, text) => hash.update(text), createHash("sha256")).digest();
}

/** The SQL condition that a row's `checksum` is that of the text expression. */
export const isWhole = (text: string) => `(checksum = sha256(convert_to(${text}, 'UTF8')))`;
