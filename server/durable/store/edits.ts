/** Keys of objects and indices of lists, from the document down. An empty path is the document. */
export type Path = readonly (string | number)[];

/** One change to a JSON document. Its length says which. */
export type Edit =
  | readonly [deleted: Path]
  | readonly [set: Path, value: unknown]
  | readonly [spliced: Path, start: number, deleteCount: number, items: readonly unknown[]];

type Container = Record<string | number, unknown>;

/** Like an assignment, for which `__proto__` is a key like any other. */
export function setOwn(holder: object, key: string | number, value: unknown): void {
  if (key !== "__proto__") (holder as Container)[key] = value;
  else {
    const property = { value, writable: true, enumerable: true, configurable: true };
    Object.defineProperty(holder, key, property);
  }
}

/** Changes `document` in place and returns it, or its replacement. Values are not copied. */
export function applyEdits(document: unknown, edits: readonly Edit[]): unknown {
  let root = document;
  for (const edit of edits) {
    const [path] = edit;
    const key = path.at(-1);
    if (edit.length === 4) splice(containerAt(root, path, path.length), edit);
    else if (key === undefined) root = edit[1];
    else if (edit.length === 2) setOwn(containerAt(root, path, path.length - 1), key, edit[1]);
    else delete containerAt(root, path, path.length - 1)[key];
  }
  return root;
}

/**
 * Edits as JSON. Paths would be most of its bytes, so one that begins like the path before it has
 * -n in place of the n keys that they share.
 */
export function stringifyEdits(edits: readonly Edit[]): string {
  let before: Path = [];
  const shortened = edits.map((edit) => {
    const [path] = edit;
    let shared = 0;
    while (shared < path.length && path[shared] === before[shared]) shared++;
    before = path;
    if (shared === 0) return edit;
    const rest = path.slice(shared - 1);
    rest[0] = -shared;
    return edit.length === 2 ? [rest, edit[1]] : [rest, ...edit.slice(1)];
  });
  return JSON.stringify(shortened);
}

export function parseEdits(json: string): Edit[] {
  const edits: [Path, ...unknown[]][] = JSON.parse(json);
  let before: Path = [];
  for (const edit of edits) {
    const [first, ...rest] = edit[0];
    if (typeof first === "number" && first < 0) edit[0] = [...before.slice(0, -first), ...rest];
    before = edit[0];
  }
  return edits as unknown as Edit[];
}

function containerAt(root: unknown, path: Path, depth: number): Container {
  let value = root;
  for (let level = 0; level < depth && isContainer(value); level++) {
    const key = path[level] as string | number;
    value = Object.hasOwn(value, key) ? value[key] : undefined;
  }
  if (isContainer(value)) return value;
  throw new RangeError(`The document has no place for an edit at ${JSON.stringify(path)}.`);
}

const isContainer = (value: unknown): value is Container =>
  typeof value === "object" && value !== null;

/** Spread as arguments, a long list would overflow the stack. */
const MAX_SPREAD_ITEMS = 10_000;

function splice(list: unknown, [path, start, deleteCount, items]: Edit & { length: 4 }): void {
  if (!Array.isArray(list)) throw new RangeError(`There is no list at ${JSON.stringify(path)}.`);
  list.splice(start, deleteCount, ...items.slice(0, MAX_SPREAD_ITEMS));
  for (let done = MAX_SPREAD_ITEMS; done < items.length; done += MAX_SPREAD_ITEMS) {
    list.splice(start + done, 0, ...items.slice(done, done + MAX_SPREAD_ITEMS));
  }
}
