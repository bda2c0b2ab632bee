import type { Pool, PoolConfig } from "pg";
import { endsWithin } from "../concurrency.ts";
import { messageOf, SaveError } from "../errors.ts";
import type { Logger } from "../logger.ts";

const STATEMENT_TIMEOUT_MS = 4000;
/** For a server that has stopped answering, and so cannot enforce its own timeout. */
const ANSWER_TIMEOUT_MS = STATEMENT_TIMEOUT_MS + 1000;
const CONNECT_TIMEOUT_MS = 4000;
const CLOSE_TIMEOUT_MS = 500;
const DISK_FULL = "53100";

// "Saved" means synced, whatever the server's default. A stricter setting is left alone.
// Every statement finds its rows by key. A plan that scans, made while a table was small, would be
// kept after the table has grown.
const SESSION_SETTINGS = `
  set statement_timeout = ${STATEMENT_TIMEOUT_MS};
  set default_transaction_isolation = 'read committed';
  select set_config('synchronous_commit', 'on', false)
  where current_setting('synchronous_commit') = 'off';
  select set_config(name, 'lz4', false) from pg_settings
  where name = 'default_toast_compression' and 'lz4' = any(enumvals);
  set plan_cache_mode = force_generic_plan;
  set enable_seqscan = off;
  set enable_bitmapscan = off;
  set enable_hashjoin = off;
  set enable_mergejoin = off;
  set jit = off`;

/**
 * A pool that runs single statements and offers no transaction. Each statement commits without
 * another word from us, so a process that freezes holds no lock that could delay a takeover.
 */
export class Database {
  readonly #pool: Pool;
  readonly #preparedNames = new Map<string, string>();

  constructor(createPool: (config: PoolConfig) => Pool, logger: Logger) {
    this.#pool = createPool({
      application_name: "ascent",
      connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
      query_timeout: ANSWER_TIMEOUT_MS,
      keepAlive: true,
      onConnect: (client) => client.query(SESSION_SETTINGS),
    });
    // Only the message: pg hangs the whole client, with its password, on this error.
    this.#pool.on("error", ({ message }) => {
      logger.warn({ reason: message }, "A connection to PostgreSQL was lost");
    });
  }

  /** After a rejection the statement may or may not have committed. */
  async run<Row>(text: string, values: unknown[] = []): Promise<Row[]> {
    const name = this.#preparedNames.get(text) ?? `ascent_${this.#preparedNames.size}`;
    this.#preparedNames.set(text, name);
    const { rows } = await this.#pool.query({ name, text, values }).catch(failed);
    return rows;
  }

  /** Several statements, sent as one message and committed as one transaction. */
  async runScript(text: string): Promise<void> {
    await this.#pool.query(text).catch(failed);
  }

  async close(): Promise<void> {
    if (!this.#pool.ending) await endsWithin(this.#pool.end(), CLOSE_TIMEOUT_MS);
  }
}

/** Drops the cause, whose details can quote a save or the connection string. */
function failed(error: unknown): never {
  // A name with several addresses fails with one error for each, and no message of its own.
  const reason = messageOf(error instanceof AggregateError ? error.errors[0] : error);
  const message = `PostgreSQL: ${reason}`;
  const isFull = (error as { code?: string }).code === DISK_FULL;
  throw isFull ? new SaveError("no-space", message) : new Error(message);
}

/** An array parameter, for a fraction of what pg spends on quoting each item. */
export const numbers = (values: readonly (number | string)[]): string => `{${values.join()}}`;

/**
 * Many values as one parameter, with where each starts and its length. In an array, every quote of
 * their JSON would be escaped here and unescaped by the database.
 */
export function packed(values: readonly (string | Buffer)[]) {
  const lengths = values.map((value) => Buffer.byteLength(value));
  const bytes = Buffer.allocUnsafe(lengths.reduce((sum, length) => sum + length, 0));
  let end = 0;
  const starts = values.map((value) => {
    const start = end;
    end += typeof value === "string" ? bytes.write(value, start) : value.copy(bytes, start);
    return start;
  });
  return { bytes, starts, lengths };
}
