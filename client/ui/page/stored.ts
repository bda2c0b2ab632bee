import { type Signal, signal } from "@preact/signals";
import type { ZodType } from "zod";

/** A signal kept in browser storage. A missing or unusable stored value gives `fresh()`. */
export function stored<Value>(
  storage: Storage,
  name: string,
  schema: ZodType<Value>,
  fresh: () => Value,
): Signal<Value> {
  const key = `ascent.${name}`;
  const read = () => {
    try {
      return schema.parse(JSON.parse(storage.getItem(key) ?? ""));
    } catch {
      return fresh();
    }
  };
  const value = signal(read());
  value.subscribe((current) => storage.setItem(key, JSON.stringify(current)));
  // Otherwise another open tab would later write its stale value back.
  addEventListener("storage", (event) => {
    if (event.storageArea === storage && event.key === key) value.value = read();
  });
  return value;
}
