import { type Adapter, Low } from "lowdb";
import { KeyedQueue } from "../concurrency.ts";
import { isSaveError, notFound, SaveError } from "../errors.ts";
import type { Shelf } from "../store/store.ts";
import type { Database } from "./database.ts";
import { checksumOf, isWhole } from "./tables.ts";

type Table = "ascent_attachments" | "ascent_entries";

/** Boxed, because lowdb takes `0`, `false` and `null` for no data. */
type Box = { value: unknown };

/** A lost race means that another process got its change in, so this is never reached in play. */
const MAX_RACES = 100;

class LostRace extends Error {}

/** The lowdb adapter of one small value. It writes only over the very text that it has read. */
class RowAdapter implements Adapter<Box> {
  readonly #database: Database;
  readonly #table: Table;
  readonly #key: string;
  #seen: string | undefined;

  constructor(database: Database, table: Table, key: string) {
    this.#database = database;
    this.#table = table;
    this.#key = key;
  }

  async read(): Promise<Box> {
    const [row] = await this.#database.run<{ value: string; is_whole: boolean }>(
      `select value, ${isWhole("value")} as is_whole from ${this.#table} where key = $1`,
      [this.#key],
    );
    this.#seen = row?.value;
    if (row && !row.is_whole) {
      throw new SaveError("damaged", `${this.#key} in ${this.#table} fails its checksum`);
    }
    return { value: row && JSON.parse(row.value) };
  }

  async write({ value }: Box): Promise<void> {
    const json: string | undefined = JSON.stringify(value);
    if (json === undefined && this.#seen === undefined) return;
    const [statement, ...values] = this.#statementFor(json);
    const changed = await this.#database.run(`${statement} returning key`, [this.#key, ...values]);
    if (changed.length === 0) throw new LostRace();
  }

  async setAside(): Promise<void> {
    await this.#database.run(
      `insert into ascent_set_aside (source, key, contents)
       select '${this.#table}', key, to_jsonb(damaged) from ${this.#table} as damaged where key = $1`,
      [this.#key],
    );
  }

  #statementFor(json: string | undefined): [statement: string, ...values: unknown[]] {
    const table = this.#table;
    const seen = this.#seen;
    if (json === undefined) return [`delete from ${table} where key = $1 and value = $2`, seen];
    const row = [json, checksumOf(json)];
    return seen === undefined
      ? [`insert into ${table} values ($1, $2, $3) on conflict do nothing`, ...row]
      : [
          `update ${table} set value = $2, checksum = $3 where key = $1 and value = $4`,
          ...row,
          seen,
        ];
  }
}

/**
 * A row for each key. A change is a compare-and-swap, tried again if another process came first:
 * atomic across processes, with no lock held while our own code runs.
 */
export function tableShelf(database: Database, table: Table, requireWritable: () => void): Shelf {
  const queue = new KeyedQueue();

  const swap = async (key: string, prepare: (low: Low<Box>, row: RowAdapter) => Promise<void>) => {
    requireWritable();
    if (table === "ascent_attachments") {
      const saves = await database.run("select from ascent_saves where id = $1", [key]);
      if (saves.length === 0) throw notFound(key);
    }
    for (let races = 0; races < MAX_RACES; races++) {
      const row = new RowAdapter(database, table, key);
      const low = new Low<Box>(row, { value: undefined });
      await prepare(low, row);
      try {
        await low.write();
        return low.data.value;
      } catch (error) {
        if (!(error instanceof LostRace)) throw error;
      }
    }
    throw new SaveError("unavailable", `${key} is being changed too often. Try again shortly.`);
  };

  return {
    async read(key) {
      const low = new Low<Box>(new RowAdapter(database, table, key), { value: undefined });
      await low.read();
      return low.data.value;
    },

    update: (key, change) =>
      queue.run(key, () =>
        swap(key, async (low) => {
          await low.read();
          low.data.value = change(low.data.value);
        }),
      ),

    async write(key, value) {
      await queue.run(key, () =>
        swap(key, async (low, row) => {
          await low.read().catch((error) => {
            if (!isSaveError(error, "damaged")) throw error;
            return row.setAside();
          });
          low.data.value = value;
        }),
      );
    },
  };
}
