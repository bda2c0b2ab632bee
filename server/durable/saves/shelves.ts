import { z } from "zod";
import { SaveError } from "../errors.ts";
import type { Shelf } from "../store/store.ts";

/** What every store can hold as a save's id or an entry's key. */
export function isValidKey(key: string): boolean {
  return /^[\x20-\x7e]{1,80}$/.test(key);
}

export function requireValidKey(key: string): void {
  if (isValidKey(key)) return;
  throw new SaveError("invalid", "An id or key must be 1 to 80 printable ASCII characters.");
}

/** A shelf whose values are checked on the way in and on the way out. */
export function typedShelf<Value>(shelf: Shelf, schema: z.ZodType<Value>): Shelf<Value> {
  const check = (code: "damaged" | "invalid", value: unknown) => {
    if (value === undefined) return undefined;
    const result = schema.safeParse(value);
    if (result.success) return result.data;
    throw new SaveError(code, `A value does not fit its schema: ${z.prettifyError(result.error)}`);
  };
  return {
    read: async (key) => (isValidKey(key) ? check("damaged", await shelf.read(key)) : undefined),
    async update(key, change) {
      requireValidKey(key);
      let changed: Value | undefined;
      await shelf.update(key, (current) => {
        changed = check("invalid", change(check("damaged", current)));
        return changed;
      });
      return changed;
    },
    async write(key, value) {
      requireValidKey(key);
      await shelf.write(key, check("invalid", value));
    },
  };
}
