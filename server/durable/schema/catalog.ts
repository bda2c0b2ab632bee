import { createHash } from "node:crypto";
import { type Encoder, Reflection } from "@colyseus/schema";
import {
  bareInstanceOf,
  classesOf,
  declaredFieldsOf,
  type Field,
  type SchemaClass,
  type Structure,
} from "../colyseusInternals.ts";
import type { SavedType } from "./savedState.ts";

/** What `schema()` calls a class that was given no name. */
const UNNAMED = "klass";

export type ClassEntry = {
  readonly schemaClass: SchemaClass;
  /** The class's own name, or one with a "#" and a number where that would not tell it apart. */
  readonly name: string;
  readonly fields: ReadonlyMap<string, Field>;
  readonly fieldsByIndex: ReadonlyMap<number, Field>;
};

const catalogs = new WeakMap<object, Catalog>();

/** The classes that a state can hold. */
export class Catalog {
  readonly entries = new Map<unknown, ClassEntry>();
  readonly types: Record<string, SavedType> = {};
  /** A client that was told a schema with another fingerprint would misread this one. */
  readonly wire: string;
  readonly #needArguments = new Set<SchemaClass>();

  static of(encoder: Encoder): Catalog {
    const catalog = catalogs.get(encoder.state.constructor) ?? new Catalog(encoder);
    catalogs.set(encoder.state.constructor, catalog);
    return catalog;
  }

  private constructor(encoder: Encoder) {
    this.wire = createHash("sha256").update(Reflection.encode(encoder)).digest("hex").slice(0, 16);
    const classes = classesOf(encoder);
    for (const [index, schemaClass] of classes.entries()) {
      const own = schemaClass.name === UNNAMED ? "" : schemaClass.name;
      const isUnique = own !== "" && classes.filter(({ name }) => name === own).length === 1;
      const fields = declaredFieldsOf(schemaClass);
      this.entries.set(schemaClass, {
        schemaClass,
        name: isUnique ? own : `${own}#${index}`,
        fields: new Map(fields.map((field) => [field.name, field])),
        fieldsByIndex: new Map(fields.map((field) => [field.index, field])),
      });
    }
    for (const { schemaClass, name, fields } of this.entries.values()) {
      const parent = this.entries.get(Object.getPrototypeOf(schemaClass))?.name;
      this.types[name] = { fields: [...fields.keys()], ...(parent && { parent }) };
    }
  }

  /** Those that a field of this class can hold, or all of them. */
  kindsOf(declared?: SchemaClass): ClassEntry[] {
    return [...this.entries.values()].filter(
      ({ schemaClass }) =>
        !declared || schemaClass === declared || schemaClass.prototype instanceof declared,
    );
  }

  /** A new instance with its defaults, even if its constructor cannot do without arguments. */
  create(schemaClass: SchemaClass): Structure {
    if (!this.#needArguments.has(schemaClass)) {
      try {
        return new schemaClass() as unknown as Structure;
      } catch {
        this.#needArguments.add(schemaClass);
      }
    }
    return bareInstanceOf(schemaClass);
  }
}

/** Whether a list such as `["Player.body"]` names this field, on its class or an ancestor. */
export function isListed(list: ReadonlySet<string>, instance: object, field: string): boolean {
  if (list.size === 0) return false;
  for (let owner = instance.constructor; owner; owner = Object.getPrototypeOf(owner)) {
    if (list.has(`${owner.name}.${field}`)) return true;
  }
  return list.has(`*.${field}`);
}
