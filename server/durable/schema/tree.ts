import { SaveError } from "../errors.ts";
import { setOwn } from "../store/edits.ts";
import { RETIRED, type SavedState, type SavedStructure, unpage } from "./savedState.ts";
import { fromJson } from "./values.ts";

/**
 * An instance as plain data, with its class's name in `$type`. A map is a `Map`, every other
 * collection is an array, and an instance that is in two places is the same object in both.
 */
// biome-ignore lint/suspicious/noExplicitAny: a migration reads a shape that no class has any more.
export type StateTree = Record<string, any>;

export type SavedTree = { state: StateTree; serverOnly: StateTree };

/** What the tree leaves out about one of its structures. */
export type Origin = {
  readonly id: number;
  readonly record: SavedStructure;
  /** A keyed collection's indexes on the wire, in the order of its entries. */
  readonly wireIndexes?: number[];
};

/** A saved state as its game would think of it. */
export function readTree(saved: SavedState, origins = new Map<object, Origin>()): SavedTree {
  const records = new Map(unpage(saved.structures));
  const made = new Map<number, object>();
  const unfilled: [object, Origin][] = [];

  const read = (json: unknown) => fromJson(json, structureOf);
  function structureOf(id: number): object {
    const known = made.get(id);
    if (known) return known;
    const record = records.get(id);
    if (!record) throw new SaveError("damaged", `The saved state lacks its structure ${id}.`);
    const kind = record["@kind"];
    const node = kind === undefined ? {} : kind === "map" ? new Map() : [];
    const origin = { id, record, ...(kind && kind !== "array" ? { wireIndexes: [] } : {}) };
    made.set(id, node);
    origins.set(node, origin);
    unfilled.push([node, origin]);
    return node;
  }

  const state = structureOf(0);
  const serverOnly = Object.fromEntries(
    Object.entries(saved.serverOnly as object).map(([name, json]) => [name, read(json)]),
  );
  for (const [node, { record, wireIndexes }] of unfilled) {
    if ("@type" in record) {
      const { "@type": type, [RETIRED]: retired, ...fields } = record;
      setOwn(node, "$type", type);
      // A field that was declared and empty differs from one that the class did not have yet.
      for (const name of saved.types[type]?.fields ?? []) setOwn(node, name, undefined);
      for (const [name, json] of Object.entries(fields)) setOwn(node, name, read(json));
      if (retired) Object.assign(node, read(retired));
    } else if (record["@kind"] === "array") {
      for (const item of record.items) (node as unknown[]).push(read(item));
    } else {
      for (const [, [wireIndex, json, key]] of unpage(record.entries)) {
        wireIndexes?.push(wireIndex);
        if (node instanceof Map) node.set(key, read(json));
        else (node as unknown[]).push(read(json));
      }
    }
  }
  return { state, serverOnly };
}
