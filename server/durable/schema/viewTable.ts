import type { StateView } from "@colyseus/schema";
import { noteTouches, touchedBy, viewInternalsOf } from "../colyseusInternals.ts";
import { diffInto } from "../store/diff.ts";
import type { Edit, Path } from "../store/edits.ts";
import type { Ledger } from "./ledger.ts";
import { PagedTable } from "./pagedTable.ts";
import type { SavedState, SavedView } from "./savedState.ts";
import { lostRoot, seesLess, sightsOf } from "./sights.ts";
import type { Tracked } from "./tracked.ts";

export type Viewers = Iterable<readonly [sessionId: string, view: StateView | undefined]>;

type TrackedView = {
  readonly number: number;
  readonly table: PagedTable;
  readonly sights: Map<number, number>;
};

/** Saves who sees what. Several clients may share a view. */
export class ViewTable {
  readonly #path: Path;
  readonly #ledger: Ledger;
  readonly #views = new Map<StateView, TrackedView>();
  #viewers: unknown = [];
  #nextNumber = 0;

  constructor(path: Path, ledger: Ledger) {
    this.#path = path;
    this.#ledger = ledger;
  }

  write(viewers: Viewers, cameOrWent: readonly Tracked[], edits: Edit[]): void {
    const numbered: SavedState["viewers"] = [];
    const inUse = new Set<StateView>();
    for (const [sessionId, view] of viewers) {
      if (!view) continue;
      const tracked = this.#views.get(view) ?? this.#add(view, edits);
      if (!inUse.has(view)) this.#writeSights(view, tracked, cameOrWent, edits);
      inUse.add(view);
      numbered.push([sessionId, tracked.number]);
    }
    this.#viewers = diffInto(this.#viewers, numbered, [...this.#path, "viewers"], edits);
    for (const [view, { number }] of this.#views) {
      if (inUse.has(view)) continue;
      this.#views.delete(view);
      noteTouches(view, undefined);
      edits.push([[...this.#path, "views", number]]);
    }
  }

  close(): void {
    for (const view of this.#views.keys()) noteTouches(view, undefined);
  }

  #add(view: StateView, edits: Edit[]): TrackedView {
    const number = this.#nextNumber++;
    const path = [...this.#path, "views", number];
    const saved: SavedView = { iterable: view.iterable, lostRoot: lostRoot.has(view), sights: {} };
    edits.push([path, saved]);
    const tracked = { number, table: new PagedTable([...path, "sights"]), sights: new Map() };
    this.#views.set(view, tracked);
    return tracked;
  }

  #writeSights(view: StateView, saved: TrackedView, cameOrWent: readonly Tracked[], edits: Edit[]) {
    const touched = touchedBy(view);
    if (touched?.size === 0 && cameOrWent.length === 0) return;
    const sightOf = sightsOf(view);
    const { byId } = this.#ledger;
    const update = (tracked: Tracked | undefined) => {
      if (!tracked) return;
      const { id } = tracked;
      const before = saved.sights.get(id) ?? 0;
      const now = byId.has(id) ? sightOf(tracked.structure) : 0;
      if (now === before) return;
      if (now === 0) saved.sights.delete(id);
      else saved.sights.set(id, now);
      if (now === 0) saved.table.remove(id, edits);
      else if (before === 0) saved.table.add(id, now, edits);
      else edits.push([saved.table.pathOf(id), now]);
      if (id === 0 && seesLess(before, now) && !lostRoot.has(view)) {
        lostRoot.add(view);
        edits.push([[...this.#path, "views", saved.number, "lostRoot"], true]);
      }
    };
    cameOrWent.forEach(update);
    if (touched) for (const tree of touched) update(this.#ledger.find(tree.ref));
    // Only a view that was in use before its changes were noted has to be read whole.
    else if (viewInternalsOf(view)._root) byId.forEach(update);
    else for (const id of saved.sights.keys()) update(byId.get(id));
    noteTouches(view, new Set());
  }
}
