import { z } from "zod";
import type { KeyedQueue } from "../concurrency.ts";
import { SaveError } from "../errors.ts";
import { DAMAGED, type ShelfName, type StoredValue, type ValueStore } from "../store/store.ts";

/** Small JSON values by key. `undefined` is no value. A damaged one rejects with `damaged`. */
export interface Shelf<Value = unknown> {
  read(key: string): Promise<Value | undefined>;
  /** Atomic and synced. `change` may run more than once; if it throws, nothing changes. */
  update(
    key: string,
    change: (current: Value | undefined) => Value | undefined,
  ): Promise<Value | undefined>;
  /** Synced. Replaces a damaged value too. */
  write(key: string, value: Value): Promise<void>;
}

/** A lost race means that another process got its change in, so this is never reached in play. */
const MAX_RACES = 100;

/** What every store can hold as a save's id or an entry's key. */
export function isValidKey(key: string): boolean {
  return /^[\x20-\x7e]{1,80}$/.test(key);
}

export function requireValidKey(key: string): void {
  if (isValidKey(key)) return;
  throw new SaveError("invalid", "An id or key must be 1 to 80 printable ASCII characters.");
}

/** Values are checked on the way in and out. `changes` keeps this process from racing with itself. */
export function openShelf<Value>(
  values: ValueStore,
  name: ShelfName,
  schema: z.ZodType<Value>,
  changes: KeyedQueue,
): Shelf<Value> {
  const check = (code: "damaged" | "invalid", value: unknown) => {
    if (value === undefined) return undefined;
    const result = schema.safeParse(value);
    if (result.success) return result.data;
    throw new SaveError(code, `A value does not fit its schema: ${z.prettifyError(result.error)}`);
  };
  const decode = (key: string, stored: StoredValue) => {
    if (stored !== DAMAGED) return check("damaged", stored && JSON.parse(stored));
    const what = name === "entries" ? `The entry ${key}` : `The attachment of ${key}`;
    throw new SaveError("damaged", `${what} is unreadable, cut short or fails its checksum.`);
  };
  const swap = async (key: string, nextOf: (stored: StoredValue) => Value | undefined) => {
    requireValidKey(key);
    return changes.run(`${name} ${key}`, async () => {
      for (let races = 0; races < MAX_RACES; races++) {
        const stored = await values.read(name, key);
        const next = check("invalid", nextOf(stored));
        if (await values.swap(name, key, stored, JSON.stringify(next))) return next;
      }
      throw new SaveError("unavailable", `${key} is being changed too often. Try again shortly.`);
    });
  };
  return {
    read: async (key) => (isValidKey(key) ? decode(key, await values.read(name, key)) : undefined),
    update: (key, change) => swap(key, (stored) => change(decode(key, stored))),
    write: async (key, value) => void (await swap(key, () => value)),
  };
}
