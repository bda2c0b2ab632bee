// Values as JSON, with nothing lost. What JSON lacks is an object with one key that starts with "@".
import { isStructure, type Structure } from "../colyseusInternals.ts";
import { SaveError } from "../errors.ts";

/** The room holds something that no save can. The message names the place. */
export class UnsavableError extends SaveError {
  constructor(where: string, problem: string) {
    super("invalid", `${where} cannot be saved: ${problem}.`);
  }
}

export function isPlainObject(value: unknown): value is Record<string, unknown> {
  if (typeof value !== "object" || value === null) return false;
  const prototype = Object.getPrototypeOf(value);
  return prototype === Object.prototype || prototype === null;
}

const MAX_DEPTH = 200;

/** `idOf` gives the id of each schema instance or collection. Without it they are refused. */
export function toJson(
  value: unknown,
  where: string,
  idOf?: (structure: Structure) => number,
  depth = 0,
): unknown {
  if (typeof value === "string" || typeof value === "boolean" || value === null) return value;
  if (typeof value === "number") {
    if (Object.is(value, -0)) return { "@number": "-0" };
    return Number.isFinite(value) ? value : { "@number": String(value) };
  }
  if (value === undefined) return { "@undefined": true };
  if (typeof value === "bigint") return { "@bigint": String(value) };
  if (idOf && isStructure(value)) return { "@id": idOf(value) };
  if (depth > MAX_DEPTH) throw new UnsavableError(where, "it contains itself");
  const inner = (item: unknown) => toJson(item, where, idOf, depth + 1);
  if (Array.isArray(value)) return Array.from(value, inner);
  if (isPlainObject(value)) {
    const entries = Object.entries(value).map(([key, item]) => [key, inner(item)] as const);
    const isAmbiguous = entries.some(([key]) => key.startsWith("@"));
    return isAmbiguous ? { "@object": entries } : Object.fromEntries(entries);
  }
  const { constructor: madeBy } = Object(value);
  if (madeBy === Map) return { "@map": Array.from(value as Map<unknown, unknown>, inner) };
  if (madeBy === Set) return { "@set": Array.from(value as Set<unknown>, inner) };
  if (madeBy === Date) return { "@date": inner((value as Date).getTime()) };
  throw new UnsavableError(
    where,
    `it holds a ${madeBy?.name || "class instance"}, which is not plain data`,
  );
}

export function fromJson(json: unknown, structureOf?: (id: number) => unknown): unknown {
  if (typeof json !== "object" || json === null) return json;
  const inner = (item: unknown) => fromJson(item, structureOf);
  if (Array.isArray(json)) return json.map(inner);
  const entries = Object.entries(json);
  const [tag, content] = entries[0] ?? [];
  switch (tag) {
    case "@id":
      return structureOf?.(content);
    case "@number":
      return Number(content);
    case "@undefined":
      return undefined;
    case "@bigint":
      return BigInt(content);
    case "@object":
      return Object.fromEntries(content.map(inner));
    case "@map":
      return new Map(content.map(inner));
    case "@set":
      return new Set(content.map(inner));
    case "@date":
      return new Date(inner(content) as number);
    default:
      return Object.fromEntries(entries.map(([key, item]) => [key, inner(item)]));
  }
}
