import { createHash } from "node:crypto";
import { SaveError } from "../errors.ts";
import type { Database } from "./database.ts";

const LAYOUT_VERSION = 1;

// JSON is kept as text: jsonb would reorder keys, refuse \u0000 and cost a parse on every write.
// The spare room in each page lets a renewal or an autosave leave the indexes alone.
const CREATE_TABLES = `
  select pg_advisory_xact_lock(hashtext('ascent_layout'));
  create sequence if not exists ascent_fences;
  create table if not exists ascent_saves (
    id text collate "C" primary key,
    deleted_at double precision,
    fence bigint not null default 0,
    holder text,
    lease_ends_at timestamptz,
    wanted_until timestamptz,
    written_sequence bigint not null default 0
  ) with (fillfactor = 50);
  create table if not exists ascent_records (
    save_id text collate "C" references ascent_saves on delete cascade,
    slot bigint,
    sequence bigint not null,
    header text not null,
    document text not null,
    checksum bytea not null,
    primary key (save_id, slot)
  ) with (fillfactor = 70);
  create table if not exists ascent_attachments (
    key text collate "C" primary key references ascent_saves on delete cascade,
    value text not null,
    checksum bytea not null
  );
  create table if not exists ascent_entries (
    key text collate "C" primary key,
    value text not null,
    checksum bytea not null
  );
  create table if not exists ascent_set_aside (
    source text not null,
    key text not null,
    contents jsonb not null,
    set_aside_at timestamptz not null default now()
  );
  create table if not exists ascent_layout (version integer primary key, probed_at timestamptz);
  insert into ascent_layout (version) values (${LAYOUT_VERSION}) on conflict do nothing`;

/** Safe when several processes start at once. Once the tables exist it only reads. */
export async function requireTables(database: Database, mayCreate: boolean): Promise<void> {
  const found = await database.run("select where to_regclass('ascent_layout') is not null");
  if (found.length === 0) {
    if (!mayCreate) throw new SaveError("unusable", "It holds no saves.");
    await database.runScript(CREATE_TABLES);
  }
  const [newer] = await database.run<{ version: number }>(
    "select version from ascent_layout where version > $1",
    [LAYOUT_VERSION],
  );
  if (newer) {
    const message = `Its tables have layout ${newer.version}, and this version reads ${LAYOUT_VERSION}.`;
    throw new SaveError("unusable", message);
  }
}

/** Made here and checked by the database, so that listing a save transfers no document. */
export function checksumOf(...texts: string[]): Buffer {
  return texts.reduce((hash, text) => hash.update(text), createHash("sha256")).digest();
}

/** The SQL condition that a row's `checksum` is that of the text expression. */
export const isWhole = (text: string) => `(checksum = sha256(convert_to(${text}, 'UTF8')))`;
