import type { PoolConfig } from "pg";
import { messageOf, SaveError } from "../errors.ts";
import { consoleLogger, type Logger } from "../logger.ts";
import type { SaveStore } from "../store/store.ts";
import { Database } from "./database.ts";
import { firstThatWorks, waysToConnect } from "./encryption.ts";
import { Heartbeat } from "./heartbeat.ts";
import { Leases } from "./leases.ts";
import { PostgresStore } from "./postgresStore.ts";
import { requireTables } from "./tables.ts";

export type PostgresStoreOptions = {
  /** Creates no table and changes no row. */
  readOnly?: boolean;
  /** How long the saves of a silent process stay its own. Default 4,000. */
  leaseMs?: number;
  /** Connections for reads and writes. Renewing the lease takes one more. Default 5. */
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
  const { logger = consoleLogger } = options;
  if (!/^postgres(ql)?:\/\//.test(url)) {
    throw new SaveError("unusable", "A database's URL looks like postgres://user@host:5432/name.");
  }
  try {
    return await setUp(await connectorFor(url, logger), { ...options, logger });
  } catch (error) {
    throw new SaveError("unusable", `The database cannot be used. ${messageOf(error)}`);
  }
}

type Connect = (pool: PoolConfig) => Database;

async function connectorFor(url: string, logger: Logger): Promise<Connect> {
  // Loaded here, so that those who keep their saves in files never load it.
  const { Pool } = (await import("pg")).default;
  const connect = (pool: PoolConfig) =>
    new Database((config) => new Pool({ ...config, ...pool }), logger);
  const way = await firstThatWorks(waysToConnect(url), async (tried) => {
    const database = connect(tried);
    await database.run("select").finally(() => database.close());
  });
  return (pool) => connect({ ...pool, ...way });
}

async function setUp(connect: Connect, options: PostgresStoreOptions & { logger: Logger }) {
  const { readOnly = false, asksForHandover = false, logger } = options;
  const { leaseMs = 4000, maxConnections = 5 } = options;
  const database = connect({ max: Math.max(1, maxConnections - 1) });
  const journal = maxConnections > 1 ? connect({ max: 1 }) : database;
  // Others take the closing of this connection as a sign that the process has died.
  const lasting = connect({ max: 1, idleTimeoutMillis: 0, allowExitOnIdle: true });
  const heartbeat = new Heartbeat(lasting, leaseMs, logger);
  try {
    const layout = await requireTables(database, !readOnly);
    if ((await database.run("select where current_setting('fsync') = 'off'")).length > 0) {
      logger.warn({}, "PostgreSQL has fsync off, so a power cut can lose or damage saves");
    }
    const leases = new Leases(database, heartbeat, { leaseMs, asksForHandover, layout });
    if (!readOnly) await leases.start();
    return new PostgresStore({ database, journal, heartbeat, leases, layout, readOnly });
  } catch (error) {
    await Promise.all([database.close(), heartbeat.stop()]);
    throw error;
  }
}
