import type { Structure } from "../colyseusInternals.ts";
import { applyEdits, type Edit, type Path } from "../store/edits.ts";
import { type ClassEntry, isListed } from "./catalog.ts";
import { hearAssignments, isMutable, PLAIN_FIELD, PlainFields } from "./plainFields.ts";
import { RETIRED, type SavedInstance } from "./savedState.ts";
import { jsonOf, type Register, Tracked } from "./tracked.ts";

/** The saved values of fields that an instance's class no longer has, for a version that has. */
export const retiredFields = new WeakMap<Structure, Record<string, unknown>>();

export class TrackedInstance extends Tracked {
  readonly #entry: ClassEntry;
  #held: Map<string, Tracked> | undefined;
  #changed: Set<number> | undefined;
  #plain: PlainFields | undefined;
  /** A synchronised field lives on the prototype, so every own key is a plain field. */
  #ownKeys = 0;

  constructor(ledger: Register, structure: Structure, id: number, entry: ClassEntry) {
    super(ledger, structure, id);
    this.#entry = entry;
  }

  fieldChanged(index: number): void {
    this.noteChange();
    this.#changed ??= new Set();
    this.#changed.add(index);
  }

  /** Nothing reports the first assignment of a field that no instance of the class has had. */
  lookForNewFields(): void {
    if (Object.keys(this.structure).length !== this.#ownKeys) this.fieldChanged(PLAIN_FIELD);
  }

  children() {
    return [...(this.#held?.values() ?? []), ...(this.#plain?.held ?? [])];
  }

  protected record(): SavedInstance {
    const record: SavedInstance = { "@type": this.#entry.name };
    this.#held = this.#changed = this.#plain = undefined;
    for (const name of this.#entry.fields.keys()) {
      const json = this.#field(name);
      if (json !== undefined) record[name] = json;
    }
    const edits: Edit[] = [];
    this.#writePlainFields([], edits);
    return applyEdits(record, edits) as SavedInstance;
  }

  protected writeChanges(path: Path, edits: Edit[]): void {
    this.lookForNewFields();
    for (const index of this.#changed ?? []) {
      const name = this.#entry.fieldsByIndex.get(index)?.name;
      if (name === undefined) this.#writePlainFields(path, edits);
      else if (!Object.hasOwn(this.structure, name)) {
        const json = this.#field(name);
        edits.push(json === undefined ? [[...path, name]] : [[...path, name], json]);
      }
    }
    this.#changed = undefined;
  }

  #field(name: string): unknown {
    // An own property hides a declared field from Colyseus, as `manual` does on purpose.
    const value = Object.hasOwn(this.structure, name)
      ? undefined
      : Reflect.get(this.structure, name);
    const where = typeof value === "object" ? `${this.#entry.name}.${name}` : name;
    const held = this.hold(value, where);
    this.ledger.release(this.#held?.get(name));
    if (held) {
      this.#held ??= new Map();
      this.#held.set(name, held);
    } else this.#held?.delete(name);
    return value === undefined ? undefined : jsonOf(value, held, where);
  }

  #writePlainFields(path: Path, edits: Edit[]): void {
    const { structure, ledger } = this;
    const names = Object.keys(structure);
    const retired = retiredFields.get(structure);
    this.#ownKeys = names.length;
    if (names.length === 0 && !retired && !this.#plain) return;
    const fields = new Map<string, unknown>(retired && [[RETIRED, retired]]);
    ledger.compared.delete(this);
    for (const name of names) {
      const value = Reflect.get(structure, name);
      // A function is code, which the constructor makes again.
      if (typeof value === "function" || isListed(ledger.unsaved, structure, name)) continue;
      if (!hearAssignments(structure, name) || isMutable(value)) ledger.compared.add(this);
      fields.set(name, value);
    }
    this.#plain ??= new PlainFields(ledger, `${this.#entry.name}.`);
    this.#plain.write(fields, path, edits);
  }
}
