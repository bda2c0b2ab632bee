// Fields that Colyseus does not track: `noSync` and undecorated ones, and a room's server-only state.
import { isStructure, listenerOf, type Structure } from "../colyseusInternals.ts";
import { diffInto } from "../store/diff.ts";
import type { Edit, Path } from "../store/edits.ts";
import type { Register, Tracked } from "./tracked.ts";
import { toJson } from "./values.ts";

/** Saves named values by comparing them with what was saved last. */
export class PlainFields {
  readonly #ledger: Register;
  readonly #prefix: string;
  readonly #saved = new Map<string, unknown>();
  held: Tracked[] = [];

  /** `prefix` goes before the name of a field in an error. */
  constructor(ledger: Register, prefix: string) {
    this.#ledger = ledger;
    this.#prefix = prefix;
  }

  write(fields: ReadonlyMap<string, unknown>, path: Path, edits: Edit[]): void {
    for (const old of this.held) this.#ledger.release(old);
    this.held = [];
    for (const [name, value] of fields) {
      const where = this.#prefix + name;
      const json = toJson(value, where, (structure) => {
        const tracked = this.#ledger.hold(structure, where);
        this.held.push(tracked);
        return tracked.id;
      });
      this.#saved.set(name, diffInto(this.#saved.get(name), json, [...path, name], edits));
    }
    for (const name of this.#saved.keys()) {
      if (fields.has(name)) continue;
      this.#saved.delete(name);
      edits.push([[...path, name]]);
    }
  }
}

/** Whether it can change without an assignment. */
export const isMutable = (value: unknown): boolean =>
  typeof value === "object" && value !== null && !isStructure(value);

/** What `fieldChanged` is told for any field that has no index. */
export const PLAIN_FIELD = -1;

const $plain = Symbol("plain fields");
type Watched = Structure & { [$plain]?: Record<string, unknown> };

/** One for each name, so that the instances of a class share their accessors. */
const accessors = new Map<string, PropertyDescriptor>();

function accessorFor(name: string): PropertyDescriptor {
  const accessor = accessors.get(name) ?? {
    enumerable: true,
    configurable: true,
    get(this: Watched) {
      return this[$plain]?.[name];
    },
    set(this: Watched, value: unknown) {
      (this[$plain] as Record<string, unknown>)[name] = value;
      listenerOf(this)?.fieldChanged?.(PLAIN_FIELD);
    },
  };
  accessors.set(name, accessor);
  return accessor;
}

/** Makes assignments to an own property heard. False if it cannot, as for the user's own getter. */
export function hearAssignments(instance: Watched, name: string): boolean {
  const property = Object.getOwnPropertyDescriptor(instance, name);
  const accessor = accessorFor(name);
  if (property?.get === accessor.get) return true;
  if (!property?.writable || !property.configurable) return false;
  const values = instance[$plain] ?? {};
  values[name] = property.value;
  Object.defineProperties(instance, { [$plain]: { value: values }, [name]: accessor });
  hearFirstAssignments(Object.getPrototypeOf(instance), name);
  return true;
}

/** A field with no default appears only when it is assigned, on this instance's siblings too. */
function hearFirstAssignments(prototype: object, name: string): void {
  if (name in prototype) return;
  Object.defineProperty(prototype, name, {
    configurable: true,
    set(this: Structure, value: unknown) {
      const property = { value, writable: true, enumerable: true, configurable: true };
      Object.defineProperty(this, name, property);
      if (isStructure(this)) listenerOf(this)?.fieldChanged?.(PLAIN_FIELD);
    },
  });
}
