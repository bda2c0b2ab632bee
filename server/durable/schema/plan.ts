import {
  COLLECTIONS,
  type CollectionKind,
  entriesOf,
  type FieldType,
  isStructure,
  itemsOf,
  kindOf,
  nextWireIndexOf,
  refillArray,
  refillEntries,
  type SchemaClass,
  type Structure,
  type WireEntry,
  wireIndexOf,
} from "../colyseusInternals.ts";
import { SaveError } from "../errors.ts";
import { type Catalog, type ClassEntry, isListed } from "./catalog.ts";
import type { EvolvedTree } from "./evolution.ts";
import { RETIRED, type SavedEntries } from "./savedState.ts";
import { retiredFields } from "./trackedInstance.ts";
import type { StateTree } from "./tree.ts";
import { isPlainObject } from "./values.ts";

export type PlanOptions = {
  readonly catalog: Catalog;
  readonly unsaved: ReadonlySet<string>;
  /** Whose indexes on the wire the clients know: those of the save, or of the live state. */
  readonly indexes: "saved" | "live";
  /** The live structure with a saved id. Without this, what is in the same place is reused. */
  readonly survivor?: ((id: number) => Structure | undefined) | undefined;
};

/** What a value of each primitive type is. Booleans and custom types take anything. */
const typeOfPrimitive = (type: string) =>
  /^big/.test(type) ? "bigint" : /^(number|u?int|float)/.test(type) ? "number" : type;
const CHECKED_TYPES = ["bigint", "number", "string"];

/**
 * Decides which live structure each part of a saved tree becomes, reusing the room's own objects so
 * that its references to them stay good. It changes none of them until `fills` are run, so a tree
 * that does not fit the schema is refused with the state untouched.
 */
export class Plan {
  /** The live structure for each node of the tree. */
  readonly structures = new Map<object, Structure>();
  readonly fills: (() => void)[] = [];
  readonly serverOnly: Record<string, unknown>;
  readonly #tree: EvolvedTree;
  readonly #options: PlanOptions;
  readonly #claimed = new Set<Structure>();
  /** The reused items of collections. */
  readonly #items = new Set<unknown>();
  /** Plain fields come last, when all that they may refer to in the state has its declared type. */
  readonly #afterState: (() => void)[] = [];
  readonly #classes = new Map<SchemaClass | undefined, Map<unknown, ClassEntry>>();

  constructor(tree: EvolvedTree, state: Structure, options: PlanOptions) {
    this.#tree = tree;
    this.#options = options;
    const entry = options.catalog.entries.get(state.constructor) as ClassEntry;
    this.#fillInstance(tree.state, this.#claim(tree.state, state), entry);
    this.serverOnly = this.#plain(tree.serverOnly, "Server-only state") as StateTree;
    for (const step of this.#afterState) step();
  }

  #claim(node: object, structure: Structure): Structure {
    this.structures.set(node, structure);
    this.#claimed.add(structure);
    return structure;
  }

  #isFree(candidate: unknown): candidate is Structure {
    return isStructure(candidate) && !this.#claimed.has(candidate);
  }

  #typed(value: unknown, type: FieldType, occupant: unknown, where: string): unknown {
    if (value === undefined || value === null) return value;
    if (typeof type === "function") return this.#instance(value, type, occupant, where);
    const [kind, itemType] = typeof type === "string" ? [type] : (Object.entries(type)[0] ?? [""]);
    if (Object.hasOwn(COLLECTIONS, kind)) {
      return this.#collection(
        value,
        kind as CollectionKind,
        itemType as FieldType,
        occupant,
        where,
      );
    }
    const expected = kind === "quantized" ? "number" : typeOfPrimitive(kind);
    const fits =
      kind === "boolean"
        ? typeof value !== "object"
        : typeof value === expected || !CHECKED_TYPES.includes(expected);
    if (!fits) throw misfit(where, value, `a ${expected}`);
    return value;
  }

  #instance(node: unknown, declared: SchemaClass | undefined, occupant: unknown, where: string) {
    if (!isPlainObject(node)) throw misfit(where, node, `a ${declared?.name}`);
    const known = this.structures.get(node);
    if (known && declared && !(known instanceof declared)) throw misfit(where, node, declared.name);
    if (known) return known;
    const { catalog, survivor } = this.#options;
    const entry = this.#classOf(node.$type, declared, where);
    const id = this.#tree.origins.get(node)?.id;
    const candidate = survivor ? id !== undefined && survivor(id) : occupant;
    const isReusable = this.#isFree(candidate) && candidate.constructor === entry.schemaClass;
    const instance = this.#claim(node, isReusable ? candidate : catalog.create(entry.schemaClass));
    this.#fillInstance(node, instance, entry);
    return instance;
  }

  #classOf(name: unknown, declared: SchemaClass | undefined, where: string): ClassEntry {
    const byName = this.#classes.get(declared) ?? new Map<unknown, ClassEntry>();
    this.#classes.set(declared, byName);
    const { catalog } = this.#options;
    const entry = byName.get(name) ?? findClass(name, declared, catalog, this.#tree.types);
    if (!entry) {
      throw new SaveError(
        "invalid",
        `${where} was saved as a ${name}, which it cannot be now. List the class in "renamed", or add a migration.`,
      );
    }
    byName.set(name, entry);
    return entry;
  }

  #fillInstance(node: StateTree, instance: Structure, entry: ClassEntry): void {
    const values = new Map<string, unknown>();
    const others: string[] = [];
    for (const name of Object.keys(node)) {
      const field = entry.fields.get(name);
      if (field) {
        const occupant = Reflect.get(instance, name);
        values.set(name, this.#typed(node[name], field.type, occupant, `${entry.name}.${name}`));
      } else if (name !== "$type") others.push(name);
    }
    let retired: StateTree | undefined;
    if (others.length > 0 || Object.keys(instance).length > 0) {
      this.#afterState.push(() => {
        retired = this.#planPlainFields(node, others, instance, entry, values);
      });
    }
    this.fills.push(() => {
      for (const [name, value] of values) Reflect.set(instance, name, value);
      if (retired) retiredFields.set(instance, retired);
      else retiredFields.delete(instance);
    });
  }

  /** Adds the plain fields to `values`, and returns those that the class has no place for. */
  #planPlainFields(
    node: StateTree,
    names: string[],
    instance: Structure,
    entry: ClassEntry,
    values: Map<string, unknown>,
  ): StateTree | undefined {
    const { catalog, unsaved, survivor } = this.#options;
    const record: StateTree = this.#tree.origins.get(node)?.record ?? {};
    const declaredThen = this.#tree.types[node.$type]?.fields ?? [];
    const retired: [string, unknown][] = [];
    for (const name of names) {
      const where = `${entry.name}.${name}`;
      const wasPlain = name in record && !declaredThen.includes(name);
      if (isListed(unsaved, instance, name)) continue;
      if (wasPlain || Object.hasOwn(instance, name))
        values.set(name, this.#plain(node[name], where));
      else if (node[name] !== undefined) {
        retired.push([name, this.#plain(node[name], `${where} (${RETIRED})`, false)]);
      }
    }
    // On the state and its fixed parts, a field that the save lacks is new, and keeps its value.
    for (const name of survivor || this.#items.has(instance) ? Object.keys(instance) : []) {
      const isCode = typeof Reflect.get(instance, name) === "function";
      if (name in node || isCode || isListed(unsaved, instance, name)) continue;
      values.set(name, Reflect.get(catalog.create(entry.schemaClass), name));
    }
    return retired.length > 0 ? Object.fromEntries(retired) : undefined;
  }

  #collection(
    node: unknown,
    kind: CollectionKind,
    itemType: FieldType | undefined,
    occupant: unknown,
    where: string,
  ): Structure {
    const pairs = pairsOf(node, kind);
    const known = this.structures.get(node as object);
    if (!pairs || (known && kindOf(known) !== kind)) throw misfit(where, node, `a ${kind}`);
    if (known) return known;
    // Clients attach their callbacks to the collection that is there, whichever it was before.
    const isReusable = this.#isFree(occupant) && kindOf(occupant) === kind;
    const made = isReusable ? occupant : (Reflect.construct(COLLECTIONS[kind], []) as Structure);
    const collection = this.#claim(node as object, made);
    const occupantAt = (key: string | number) =>
      kind === "array" ? itemsOf(collection)[key as number] : entriesOf(collection).get(key);
    const values = pairs.map(([key, item]) =>
      itemType ? this.#typed(item, itemType, occupantAt(key), where) : this.#plain(item, where),
    );
    for (const [at, [key]] of pairs.entries()) {
      if (values[at] === occupantAt(key) && isStructure(values[at])) this.#items.add(values[at]);
    }
    if (kind === "array") this.fills.push(() => refillArray(collection, values));
    else {
      const keys = kind === "map" ? pairs.map(([key]) => String(key)) : undefined;
      const { indexes, next } = this.#wireIndexes(node as object, collection, keys ?? values);
      const entries = indexes
        .map((index, at): WireEntry => [keys?.[at] ?? index, values[at], index])
        .filter(([, value]) => value !== undefined && value !== null);
      this.fills.push(() => refillEntries(collection, entries, next));
    }
    return collection;
  }

  /** `identities` are a map's keys, or the values of any other collection. */
  #wireIndexes(node: object, collection: Structure, identities: unknown[]) {
    const origin = this.#tree.origins.get(node);
    if (this.#options.indexes === "saved" && origin?.wireIndexes) {
      return { indexes: origin.wireIndexes, next: (origin.record as SavedEntries).next };
    }
    const live = new Map<unknown, number[]>();
    for (const [key, value] of entriesOf(collection)) {
      const identity = typeof key === "string" ? key : value;
      if (!live.has(identity)) live.set(identity, []);
      live.get(identity)?.push(wireIndexOf(collection, key));
    }
    let next = nextWireIndexOf(collection);
    const indexes = identities.map((identity) => live.get(identity)?.shift() ?? next++);
    return { indexes, next };
  }

  /** A value of no declared type. What is retired stays plain data, but for parts of the state. */
  #plain(value: unknown, where: string, makesStructures = true): unknown {
    if (typeof value !== "object" || value === null) return value;
    const known = this.structures.get(value);
    if (known) return known;
    const record = makesStructures && this.#tree.origins.get(value)?.record;
    if (record && "@type" in record) return this.#instance(value, undefined, undefined, where);
    if (record) return this.#collection(value, record["@kind"], undefined, undefined, where);
    const inner = (item: unknown) => this.#plain(item, where, makesStructures);
    if (Array.isArray(value)) return value.map(inner);
    if (value instanceof Set) return new Set(Array.from(value, inner));
    if (value instanceof Map) return new Map(Array.from(value, ([k, v]) => [inner(k), inner(v)]));
    if (!isPlainObject(value)) return value;
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, inner(item)]));
  }
}

/** A migration may give a plain object for a map, and a `Set` for a list. */
function pairsOf(node: unknown, kind: CollectionKind): [string | number, unknown][] | undefined {
  if (kind !== "map") {
    return Array.isArray(node) || node instanceof Set ? [...[...node].entries()] : undefined;
  }
  if (node instanceof Map) return [...node];
  return isPlainObject(node) && !("$type" in node) ? Object.entries(node) : undefined;
}

/** By name, or else by its fields, for classes that are unnamed, minified or renamed. */
function findClass(
  name: unknown,
  declared: SchemaClass | undefined,
  catalog: Catalog,
  types: EvolvedTree["types"],
): ClassEntry | undefined {
  if (typeof name !== "string") return catalog.entries.get(declared);
  const candidates = catalog.kindsOf(declared);
  const named = candidates.find((candidate) => candidate.name === name);
  const isNumbered = name.includes("#");
  if (named && !isNumbered) return named;
  const { fields = [], parent } = types[name] ?? {};
  // A class that the save knew beside this one is not this one under a new name.
  const unknown = candidates.filter((other) => other.name.includes("#") || !(other.name in types));
  const likeness = (other: ClassEntry) => {
    const shared = fields.filter((field) => other.fields.has(field)).length;
    return shared / (fields.length + other.fields.size - shared || 1);
  };
  const best = Math.max(...unknown.map(likeness));
  const closest = unknown.filter((other) => likeness(other) === best);
  if (named && closest.includes(named)) return named;
  const isOnlyChoice = candidates.length === 1 && !parent;
  if (isOnlyChoice) return candidates[0];
  return closest.length === 1 && (isNumbered || best === 1) ? closest[0] : undefined;
}

function misfit(where: string, value: unknown, expected: string): SaveError {
  const kind = value instanceof Map ? "map" : Array.isArray(value) ? "list" : typeof value;
  const was = (isPlainObject(value) && value.$type) || kind;
  return new SaveError(
    "invalid",
    `${where} was saved as a ${was}, and is now ${expected}. Add a migration that converts it.`,
  );
}
