import type { Edit, Path } from "../store/edits.ts";
import { PAGE_SIZE } from "./savedState.ts";

/** Writes a `Paged` table as edits, making and removing its pages. */
export class PagedTable {
  readonly #path: Path;
  readonly #rowsByPage = new Map<number, number>();

  constructor(path: Path) {
    this.#path = path;
  }

  pathOf(row: number): Path {
    return [...this.#path, Math.floor(row / PAGE_SIZE), row % PAGE_SIZE];
  }

  add(row: number, value: unknown, edits: Edit[]): void {
    const page = Math.floor(row / PAGE_SIZE);
    const rows = this.#rowsByPage.get(page) ?? 0;
    this.#rowsByPage.set(page, rows + 1);
    if (rows > 0) edits.push([this.pathOf(row), value]);
    else edits.push([[...this.#path, page], { [row % PAGE_SIZE]: value }]);
  }

  remove(row: number, edits: Edit[]): void {
    const page = Math.floor(row / PAGE_SIZE);
    const rows = (this.#rowsByPage.get(page) ?? 0) - 1;
    if (rows > 0) this.#rowsByPage.set(page, rows);
    else this.#rowsByPage.delete(page);
    edits.push([rows > 0 ? this.pathOf(row) : [...this.#path, page]]);
  }

  /** Forgets its rows, and returns a table of these in their place. */
  rewrite<Value>(rows: Iterable<readonly [number, Value]>): Record<number, Record<number, Value>> {
    const table: Record<number, Record<number, Value>> = {};
    this.#rowsByPage.clear();
    for (const [row, value] of rows) {
      const page = Math.floor(row / PAGE_SIZE);
      this.#rowsByPage.set(page, (this.#rowsByPage.get(page) ?? 0) + 1);
      table[page] ??= {};
      table[page][row % PAGE_SIZE] = value;
    }
    return table;
  }
}
