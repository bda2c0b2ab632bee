import {
  type EntryKey,
  entriesOf,
  isStructure,
  itemsOf,
  kindOf,
  nextWireIndexOf,
  wireIndexOf,
} from "../colyseusInternals.ts";
import { applyEdits, type Edit, type Path } from "../store/edits.ts";
import { PagedTable } from "./pagedTable.ts";
import type { SavedArray, SavedEntries } from "./savedState.ts";
import { jsonOf, Tracked } from "./tracked.ts";

const WHERE = "An item of a collection";
/** An edit's path is about as long as this many items. */
const ITEMS_PER_EDIT = 4;

type Splice = [start: number, deleteCount: number, items: unknown[]];

export class TrackedArray extends Tracked {
  /** In step with the saved items. An array that has only had primitives does without. */
  #held: (Tracked | undefined)[] | undefined;
  #splices: Splice[] = [];
  #cost = 0;

  spliced(start: number, deleteCount: number, items: unknown[]): void {
    if ((deleteCount === 0 && items.length === 0) || !this.noteChange()) return;
    this.#cost += ITEMS_PER_EDIT + items.length;
    const isFirstStructure = !this.#held && items.some(isStructure);
    if (isFirstStructure || this.#cost > itemsOf(this.structure).length) this.rewritten();
    else this.#splices.push([start, deleteCount, items]);
  }

  children() {
    return this.#held ?? [];
  }

  protected record(): SavedArray {
    const items = itemsOf(this.structure);
    const held = items.some(isStructure) ? this.#holdAll(items) : undefined;
    this.#held = held;
    this.#splices = [];
    this.#cost = 0;
    return { "@kind": "array", items: Array.from(items, (v, i) => jsonOf(v, held?.[i], WHERE)) };
  }

  protected writeChanges(path: Path, edits: Edit[]): void {
    for (const [start, deleteCount, items] of this.#splices) {
      const held = this.#holdAll(items);
      if (this.#held) {
        for (const old of this.#held.slice(start, start + deleteCount)) this.ledger.release(old);
        applyEdits(this.#held, [[[], start, deleteCount, held]]);
      }
      const saved = items.map((item, index) => jsonOf(item, held[index], WHERE));
      edits.push([[...path, "items"], start, deleteCount, saved]);
    }
    this.#splices = [];
    this.#cost = 0;
  }

  #holdAll(items: unknown[]) {
    return Array.from(items, (item) => this.hold(item, WHERE));
  }
}

type Row = { readonly row: number; held: Tracked | undefined };

/** A map, set, collection or stream. Its rows are numbered in the order of iteration. */
export class TrackedEntries extends Tracked {
  readonly #table = new PagedTable([...this.ledger.pathOf(this.id), "entries"]);
  #rows = new Map<EntryKey, Row>();
  #nextRow = 0;
  #nextWireIndex = 0;
  /** Whether each has moved. Those that have are in the order in which they were added. */
  readonly #changed = new Map<EntryKey, boolean>();

  entryChanged(key: EntryKey, hasMoved: boolean): void {
    if (!this.noteChange()) return;
    if (hasMoved) this.#changed.delete(key);
    if (!this.#changed.has(key)) this.#changed.set(key, hasMoved);
  }

  *children() {
    for (const { held } of this.#rows.values()) yield held;
  }

  protected record(): SavedEntries {
    this.#rows = new Map();
    this.#nextRow = 0;
    this.#nextWireIndex = nextWireIndexOf(this.structure);
    this.#changed.clear();
    const rows = Array.from(entriesOf(this.structure), ([key, value]) => {
      const row = this.#nextRow++;
      return [row, this.#entry(row, key, value)] as const;
    });
    return {
      "@kind": kindOf(this.structure) as SavedEntries["@kind"],
      next: this.#nextWireIndex,
      entries: this.#table.rewrite(rows),
    };
  }

  protected writeChanges(path: Path, edits: Edit[]): void {
    for (const [key, hasMoved] of this.#changed) {
      const old = this.#rows.get(key);
      const value = entriesOf(this.structure).get(key);
      this.ledger.release(old?.held);
      if (old && !hasMoved) {
        edits.push([this.#table.pathOf(old.row), this.#entry(old.row, key, value)]);
        continue;
      }
      if (old) this.#table.remove(old.row, edits);
      this.#rows.delete(key);
      if (value === undefined) continue;
      const row = this.#nextRow++;
      this.#table.add(row, this.#entry(row, key, value), edits);
    }
    this.#changed.clear();
    const next = nextWireIndexOf(this.structure);
    if (next !== this.#nextWireIndex) edits.push([[...path, "next"], next]);
    this.#nextWireIndex = next;
  }

  #entry(row: number, key: EntryKey, value: unknown): [number, unknown, string?] {
    const held = this.hold(value, WHERE);
    this.#rows.set(key, { row, held });
    const saved = jsonOf(value, held, WHERE);
    return typeof key === "string" ? [wireIndexOf(this.structure, key), saved, key] : [key, saved];
  }
}
