import { type ChangeListener, isStructure, type Structure } from "../colyseusInternals.ts";
import type { Edit, Path } from "../store/edits.ts";
import type { SavedStructure } from "./savedState.ts";
import { toJson } from "./values.ts";

/** What a structure's record needs of the table that it is in. */
export interface Register {
  readonly changed: Set<Tracked>;
  /** Instances with a plain field that can change unheard, such as a list. */
  readonly compared: Set<ChangeListener>;
  readonly unsaved: ReadonlySet<string>;
  pathOf(id: number): Path;
  hold(structure: Structure, where: string): Tracked;
  release(tracked: Tracked | undefined): void;
}

/** One structure in a save: what has changed in it, and which others its record refers to. */
export abstract class Tracked implements ChangeListener {
  readonly ledger: Register;
  readonly structure: Structure;
  readonly id: number;
  /** How many places in the save refer to it. */
  holders = 0;
  isWritten = false;
  #isRewritten = false;

  constructor(ledger: Register, structure: Structure, id: number) {
    this.ledger = ledger;
    this.structure = structure;
    this.id = id;
  }

  /** Each as often as the record refers to it. */
  abstract children(): Iterable<Tracked | undefined>;
  /** The whole record as of now. It holds the new children, and forgets the old. */
  protected abstract record(): SavedStructure;
  protected abstract writeChanges(path: Path, edits: Edit[]): void;

  /** Whether single changes are worth noting, which they are not if all will be written. */
  protected noteChange(): boolean {
    this.ledger.changed.add(this);
    return !this.#isRewritten;
  }

  rewritten(): void {
    this.noteChange();
    this.#isRewritten = true;
  }

  writeWhole(): SavedStructure {
    this.releaseChildren();
    this.#isRewritten = false;
    this.isWritten = true;
    return this.record();
  }

  write(path: Path, edits: Edit[]): void {
    if (this.#isRewritten) edits.push([path, this.writeWhole()]);
    else this.writeChanges(path, edits);
  }

  releaseChildren(): void {
    for (const child of this.children()) this.ledger.release(child);
  }

  /** What the record is to refer to, if the value is a structure. */
  protected hold(value: unknown, where: string): Tracked | undefined {
    return isStructure(value) ? this.ledger.hold(value, where) : undefined;
  }
}

export function jsonOf(value: unknown, held: Tracked | undefined, where: string): unknown {
  return held ? { "@id": held.id } : toJson(value, where);
}
