import { notFound } from "../errors.ts";
import { DAMAGED, type ShelfName, type StoredValue, type ValueStore } from "../store/store.ts";
import type { Database } from "./database.ts";
import { checksumOf, isWhole } from "./tables.ts";

const IS_WHOLE = isWhole("value");

/** A row for each key. A swap is one statement, so it is atomic across processes. */
export class ValueTables implements ValueStore {
  readonly #database: Database;
  readonly #requireWritable: () => void;

  constructor(database: Database, requireWritable: () => void) {
    this.#database = database;
    this.#requireWritable = requireWritable;
  }

  async read(shelf: ShelfName, key: string): Promise<StoredValue> {
    const [row] = await this.#database.run<{ value: string; is_whole: boolean }>(
      `select value, ${IS_WHOLE} as is_whole from ascent_${shelf} where key = $1`,
      [key],
    );
    return row && (row.is_whole ? row.value : DAMAGED);
  }

  async swap(shelf: ShelfName, key: string, expected: StoredValue, next: string | undefined) {
    this.#requireWritable();
    const isOfSave = shelf === "attachments" && expected === undefined;
    if (isOfSave) await this.#requireSave(key);
    if (expected === undefined && next === undefined) {
      return (await this.read(shelf, key)) === undefined;
    }
    const [text, ...values] = swapping(`ascent_${shelf}`, expected, next);
    if ((await this.#database.run(text, [key, ...values])).length > 0) return true;
    if (shelf === "attachments") await this.#requireSave(key);
    return false;
  }

  async keys(): Promise<string[]> {
    const text = "select key from ascent_entries order by key";
    return (await this.#database.run<{ key: string }>(text)).map(({ key }) => key);
  }

  async #requireSave(id: string): Promise<void> {
    const saves = await this.#database.run("select from ascent_saves where id = $1", [id]);
    if (saves.length === 0) throw notFound(id);
  }
}

/** A statement that returns a row if it made the swap, and its values after the key. */
function swapping(
  table: string,
  expected: StoredValue,
  next: string | undefined,
): [text: string, ...values: unknown[]] {
  const row = next === undefined ? [] : [next, checksumOf(next)];
  if (expected === undefined) {
    return [
      `insert into ${table} values ($1, $2, $3) on conflict do nothing returning key`,
      ...row,
    ];
  }
  const change =
    next === undefined ? `delete from ${table}` : `update ${table} set value = $2, checksum = $3`;
  if (expected !== DAMAGED) {
    const isExpected = `value = $${row.length + 2} and ${IS_WHOLE}`;
    return [`${change} where key = $1 and ${isExpected} returning key`, ...row, expected];
  }
  return [
    `with damaged as (select * from ${table} where key = $1 and not ${IS_WHOLE} for update),
     kept as (
       insert into ascent_set_aside (source, key, contents)
       select '${table}', key, to_jsonb(damaged) from damaged
     )
     ${change} where key = (select key from damaged) returning key`,
    ...row,
  ];
}
