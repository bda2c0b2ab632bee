import { type Signal, signal } from "@preact/signals";
import type { ZodType } from "zod";

/**
 * A signal kept in browser storage. A missing or unusable stored value gives `fresh()`. The storage
 * is given by name, because a browser that blocks it throws as soon as it is looked at.
 */
export function stored<Value>(
  storage: "localStorage" | "sessionStorage",
  name: string,
  schema: ZodType<Value>,
  fresh: () => Value,
): Signal<Value> {
  const key = `ascent.${name}`;
  const read = () => {
    try {
      return schema.parse(JSON.parse(globalThis[storage].getItem(key) ?? ""));
    } catch {
      return fresh();
    }
  };
  const value = signal(read());
  value.subscribe((current) => {
    try {
      globalThis[storage].setItem(key, JSON.stringify(current));
    } catch {
      // Blocked or full: the signal holds the value for as long as the page is open.
    }
  });
  // Otherwise another open tab would later write its stale value back.
  addEventListener("storage", (event) => {
    if (event.key === key && event.storageArea === globalThis[storage]) value.value = read();
  });
  return value;
}
