import type { Edit } from "../../store/edits.ts";

/** Turns the keys that were touched in one table of the document into edits. */
export class ChangedKeys {
  readonly #keys = new Set<string>();

  constructor(
    private readonly table: string,
    /** The JSON to store under a key, or `undefined` if the key has gone. */
    private readonly read: (key: string) => unknown,
  ) {}

  add(key: string): void {
    this.#keys.add(key);
  }

  takeEdits(edits: Edit[]): void {
    if (this.#keys.size === 0) return;
    for (const key of this.#keys) {
      const [path, value] = [[this.table, key], this.read(key)];
      edits.push(value === undefined ? [path] : [path, value]);
    }
    this.#keys.clear();
  }
}
