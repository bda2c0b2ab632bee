import { messageOf, SaveError } from "../errors.ts";
import { consoleLogger, type Logger } from "../logger.ts";
import type { SaveStore } from "../store/store.ts";
import { Database } from "./database.ts";
import { PostgresStore } from "./postgresStore.ts";
import { requireTables } from "./tables.ts";

export type PostgresStoreOptions = {
  /** Creates no table and changes no row. */
  readOnly?: boolean;
  /** How long the saves of a silent process stay its own. Default 4,000. */
  leaseMs?: number;
  /** Connections for reads and writes. Renewing leases takes one more. Default 10. */
  maxConnections?: number;
  /**
   * For a tool that works beside the servers and cannot reach their rooms. It sees no holders, and
   * to acquire a save that is in play it asks the room to write its last record and close.
   */
  asksForHandover?: boolean;
  logger?: Logger;
};

/** Connects to `postgres://user:password@host/name` and sets it up. Rejects with `unusable`. */
export async function openPostgresStore(
  url: string,
  options: PostgresStoreOptions = {},
): Promise<SaveStore> {
  const { readOnly = false, asksForHandover = false, logger = consoleLogger } = options;
  const { leaseMs = 4000, maxConnections = 10 } = options;
  if (!/^postgres(ql)?:\/\//.test(url)) {
    throw new SaveError("unusable", "A database's URL looks like postgres://user@host:5432/name.");
  }
  // Loaded here, so that those who keep their saves in files never load it.
  const { Pool } = await import("pg");
  const connect = (max: number) =>
    new Database((config) => new Pool({ ...config, connectionString: url, max }), logger);

  const database = connect(maxConnections);
  try {
    await requireTables(database, !readOnly);
    if ((await database.run("select where current_setting('fsync') = 'off'")).length > 0) {
      logger.warn({}, "PostgreSQL has fsync off, so a power cut can lose or damage saves");
    }
  } catch (error) {
    await database.close();
    throw new SaveError("unusable", `The database cannot be used. ${messageOf(error)}`);
  }
  const renewals = connect(1);
  return new PostgresStore({ database, renewals, leaseMs, asksForHandover, logger }, readOnly);
}
