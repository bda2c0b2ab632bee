// A saved tree, for a program as JSON and for a person as an outline.

/** Players choose some of a save's text, which must not be able to drive the reader's terminal. */
export const printable = (text: string): string =>
  text.replace(
    /[\p{Cc}\p{Bidi_Control}]/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );

/** As JSON. What appears a second time is `{ "$sameAs": path }`, and what JSON lacks is text. */
export function plainTreeOf(value: unknown, path = "", seen = new Map<object, string>()): unknown {
  if (typeof value === "bigint") return String(value);
  if (typeof value === "number") return Number.isFinite(value) ? value : String(value);
  if (typeof value !== "object" || value === null) return value;
  if (value instanceof Date) return value.toJSON();
  if (seen.has(value)) return { $sameAs: seen.get(value) };
  seen.set(value, path);
  const inner = (item: unknown, key: unknown) =>
    plainTreeOf(item, path ? `${path}.${key}` : String(key), seen);
  if (Array.isArray(value) || value instanceof Set) return Array.from(value, inner);
  const entries: [unknown, unknown][] = value instanceof Map ? [...value] : Object.entries(value);
  if (entries.some(([key]) => typeof key === "object")) return entries.map(inner);
  const defined = entries.filter(([, item]) => item !== undefined);
  return Object.fromEntries(defined.map(([key, item]) => [key, inner(item, key)]));
}

const MAX_FIELDS_ON_ONE_LINE = 6;

const isLeaf = (value: unknown) => typeof value !== "object" || value === null;
const leafText = (value: unknown) => printable(JSON.stringify(value ?? null));

/** The lines of a plain tree. A collection shows `maxItems`, and how many more it has. */
export function outlineOf(tree: unknown, maxItems: number, indent = ""): string[] {
  if (isLeaf(tree)) return [indent + leafText(tree)];
  const { parts, more } = partsOf(tree as object, maxItems);
  const lines = parts.flatMap(([key, value]) => {
    const start = `${indent}${printable(key)}:`;
    if (isLeaf(value)) return [`${start} ${leafText(value)}`];
    const inner = partsOf(value as object, maxItems);
    const head = inner.type ? `${start} ${printable(inner.type)}` : start;
    const isList = Array.isArray(value);
    const isShort = isList || inner.parts.length <= MAX_FIELDS_ON_ONE_LINE;
    if (!isShort || !inner.parts.every(([, part]) => isLeaf(part))) {
      return [head, ...outlineOf(value, maxItems, `${indent}  `)];
    }
    const words = inner.parts.map(([name, part]) =>
      isList ? leafText(part) : `${printable(name)}: ${leafText(part)}`,
    );
    const text = [...words, ...inner.more].join(", ");
    return [`${head} ${isList ? `[${text}]` : `{${text && ` ${text} `}}`}`];
  });
  return [...lines, ...more.map((note) => indent + note)];
}

function partsOf(node: object, maxItems: number) {
  const { $type } = node as { $type?: unknown };
  const type = typeof $type === "string" ? $type : undefined;
  const all = Object.entries(node).filter(([key]) => !type || key !== "$type");
  const parts = type ? all : all.slice(0, maxItems);
  const more = all.length > parts.length ? [`… ${all.length - parts.length} more`] : [];
  return { type, parts, more };
}
