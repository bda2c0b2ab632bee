import {
  idOf,
  kindOf,
  listenerOf,
  type Structure,
  setId,
  setListener,
  type TreeRoot,
  treeOf,
} from "../colyseusInternals.ts";
import type { Edit, Path } from "../store/edits.ts";
import type { Catalog } from "./catalog.ts";
import { PagedTable } from "./pagedTable.ts";
import { PLAIN_FIELD } from "./plainFields.ts";
import { type Register, Tracked } from "./tracked.ts";
import { TrackedArray, TrackedEntries } from "./trackedCollections.ts";
import { TrackedInstance } from "./trackedInstance.ts";
import { UnsavableError } from "./values.ts";

/** How many structures are looked over at each write, in turn, for fields that are new. */
const LOOKS_PER_WRITE = { usual: 16, thorough: 10_000 };

export type LedgerOptions = {
  readonly path: Path;
  readonly root: TreeRoot;
  readonly catalog: Catalog;
  readonly unsaved: ReadonlySet<string>;
};

/**
 * The table of a save's structures. It counts references itself, because a structure that has left
 * the synchronised state may still be held by a server-only field.
 */
export class Ledger implements Register {
  readonly byId = new Map<number, Tracked>();
  readonly changed = new Set<Tracked>();
  readonly compared = new Set<TrackedInstance>();
  readonly unsaved: ReadonlySet<string>;
  readonly #root: TreeRoot;
  readonly #catalog: Catalog;
  readonly #table: PagedTable;
  #unwritten: Tracked[] = [];
  readonly #released = new Set<Tracked>();
  #round = this.byId.values();

  constructor({ path, root, catalog, unsaved }: LedgerOptions) {
    this.#table = new PagedTable(path);
    this.#root = root;
    this.#catalog = catalog;
    this.unsaved = unsaved;
  }

  pathOf(id: number): Path {
    return this.#table.pathOf(id);
  }

  find(structure: Structure): Tracked | undefined {
    const listener = listenerOf(structure);
    // A pooled instance comes back with a new id, and is then another structure.
    return listener instanceof Tracked && listener.id === idOf(structure) ? listener : undefined;
  }

  hold(structure: Structure, where: string): Tracked {
    const tracked = this.find(structure) ?? this.#track(structure, where);
    if (tracked.ledger !== this) throw new UnsavableError(where, "another room holds it too");
    if (tracked.holders++ === 0 && !tracked.isWritten) this.#unwritten.push(tracked);
    return tracked;
  }

  release(tracked: Tracked | undefined): void {
    if (!tracked) return;
    tracked.holders--;
    this.#released.add(tracked);
  }

  /** Adds the edits for all that has changed. Returns the structures that came or went. */
  write(edits: Edit[], isThorough: boolean): Tracked[] {
    this.#lookForNewFields(isThorough ? LOOKS_PER_WRITE.thorough : LOOKS_PER_WRITE.usual);
    for (const instance of this.compared) instance.fieldChanged(PLAIN_FIELD);
    for (const tracked of this.changed) {
      if (tracked.isWritten && this.find(tracked.structure) === tracked)
        tracked.write(this.pathOf(tracked.id), edits);
    }
    this.changed.clear();
    const cameOrWent: Tracked[] = [];
    for (const tracked of this.#unwritten) {
      if (tracked.isWritten || tracked.holders === 0) continue;
      this.#table.add(tracked.id, tracked.writeWhole(), edits);
      cameOrWent.push(tracked);
    }
    this.#unwritten = [];
    for (const tracked of this.#garbage()) {
      if (tracked.isWritten) this.#table.remove(tracked.id, edits);
      this.#forget(tracked);
      cameOrWent.push(tracked);
    }
    return cameOrWent;
  }

  close(): void {
    for (const tracked of this.byId.values()) this.#forget(tracked);
  }

  #track(structure: Structure, where: string): Tracked {
    const root = this.#root;
    let id = idOf(structure);
    if (id === undefined || this.#isAnothers(id, structure)) {
      if (treeOf(structure).root === root) {
        throw new UnsavableError(
          where,
          "an instance from another room or state has confused its id. Use that instance's clone()",
        );
      }
      id = root.nextUniqueId++;
      setId(structure, id);
    }
    const tracked = this.#create(structure, id, where);
    this.byId.set(id, tracked);
    setListener(structure, tracked);
    return tracked;
  }

  /** A structure keeps its id when it leaves a state, even for another. */
  #isAnothers(id: number, structure: Structure): boolean {
    const { nextUniqueId, changeTrees } = this.#root;
    const owner = this.byId.get(id)?.structure ?? changeTrees[id]?.ref ?? structure;
    return id >= nextUniqueId || treeOf(owner) !== treeOf(structure);
  }

  #create(structure: Structure, id: number, where: string): Tracked {
    const kind = kindOf(structure);
    if (kind === "array") return new TrackedArray(this, structure, id);
    if (kind !== "schema") return new TrackedEntries(this, structure, id);
    const entry = this.#catalog.entries.get(structure.constructor);
    if (entry) return new TrackedInstance(this, structure, id, entry);
    throw new UnsavableError(
      where,
      `no field of the state has the class ${structure.constructor.name}, so it could not be made ` +
        "again. Mark a subclass that has no fields of its own with @entity",
    );
  }

  #forget(tracked: Tracked): void {
    this.byId.delete(tracked.id);
    this.compared.delete(tracked as TrackedInstance);
    if (listenerOf(tracked.structure) === tracked) setListener(tracked.structure, undefined);
  }

  #lookForNewFields(mostLooks: number): void {
    for (let looks = Math.min(mostLooks, this.byId.size); looks > 0; ) {
      const { done, value } = this.#round.next();
      if (done) this.#round = this.byId.values();
      else looks--;
      if (value instanceof TrackedInstance) value.lookForNewFields();
    }
  }

  /** All that nothing holds any more, having released what they held. */
  #garbage(): Set<Tracked> {
    const garbage = new Set<Tracked>();
    const discard = (tracked: Tracked) => {
      garbage.add(tracked);
      tracked.releaseChildren();
    };
    const suspects = new Set<Tracked>();
    while (this.#released.size > 0) {
      for (const tracked of this.#released) {
        this.#released.delete(tracked);
        if (garbage.has(tracked)) continue;
        if (tracked.holders === 0) discard(tracked);
        else if (isOutsideState(tracked)) suspects.add(tracked);
      }
      for (const tracked of heldOnlyByEachOther(suspects, garbage)) discard(tracked);
      suspects.clear();
    }
    return garbage;
  }
}

const isOutsideState = ({ structure }: Tracked) => treeOf(structure).root === undefined;

/** A card with a plain field for its owner makes a cycle, which counting alone would never free. */
function heldOnlyByEachOther(suspects: Set<Tracked>, garbage: Set<Tracked>): Tracked[] {
  const heldWithin = new Map<Tracked, number>();
  for (const suspect of suspects) if (!garbage.has(suspect)) heldWithin.set(suspect, 0);
  for (const member of heldWithin.keys()) {
    for (const child of member.children()) {
      if (child && isOutsideState(child)) heldWithin.set(child, (heldWithin.get(child) ?? 0) + 1);
    }
  }
  const members = [...heldWithin.keys()];
  const alive = new Set(members.filter((member) => member.holders !== heldWithin.get(member)));
  for (const member of alive) {
    for (const child of member.children()) if (child && heldWithin.has(child)) alive.add(child);
  }
  return members.filter((member) => !alive.has(member));
}
