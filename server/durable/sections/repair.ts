import { z } from "zod";
import { isCollection } from "./schemaPath.ts";

/** Tells the player about a saved value that could not be used as it was. */
export type Note = (text: string) => void;

type Issue = z.core.$ZodIssue;
type Path = readonly PropertyKey[];

/** A round fixes every issue at once, and a fix climbs one level a round, so depth bounds this. */
const MAX_ROUNDS = 64;
const MAX_NOTES = 20;
const MAX_QUOTED_LENGTH = 40;
const SKIPPED = Symbol("skipped");

const compiledSchemas = new WeakMap<z.ZodType, z.ZodType>();

/** Compiled at first use, so that a command which restores nothing does not pay for it. */
function compiled<Schema extends z.ZodType>(schema: Schema): Schema {
  // Set where `eval` is forbidden, as on a page with a content policy.
  if (z.config().jitless) return schema;
  if (!compiledSchemas.has(schema)) compiledSchemas.set(schema, z.compile(schema));
  return compiledSchemas.get(schema) as Schema;
}

/**
 * Parses a stored value, mending what the schema refuses and noting each change.
 * Returns `undefined` when no part of the value can be used. Never changes `stored`.
 */
export function repair<Schema extends z.ZodType>(
  schema: Schema,
  stored: unknown,
  name: string,
  note: Note,
): { value: z.output<Schema> } | undefined {
  let result = compiled(schema).safeParse(stored);
  if (result.success) {
    noteDroppedFields(stored, result.data, [name], note);
    return { value: result.data };
  }
  if (stored === null) {
    // JSON has no `undefined`. Where the schema takes neither, null is a section that is missing.
    const absent = schema.safeParse(undefined);
    return absent.success && absent.data === undefined ? { value: absent.data } : undefined;
  }

  const draft = new Draft(schema, name, structuredClone(stored));
  for (let round = 0; round < MAX_ROUNDS && draft.mend(result.error.issues); round++) {
    result = schema.safeParse(draft.value);
    if (result.success) {
      const notes = draft.notes();
      for (const text of notes.slice(0, MAX_NOTES)) note(text);
      if (notes.length > MAX_NOTES) note(`${name}: ${notes.length - MAX_NOTES} more repairs`);
      return { value: result.data };
    }
  }
  note(`${name} could not be read, so it starts fresh`);
  return undefined;
}

/** A zod object leaves out the fields that it does not know, and raises no issue. */
function noteDroppedFields(stored: unknown, parsed: unknown, path: string[], note: Note): void {
  if (typeof stored !== "object" || typeof parsed !== "object" || !stored || !parsed) return;
  // A schema that transforms a value has taken what it needs.
  if (stored === parsed || stored.constructor !== parsed.constructor) return;
  if (Array.isArray(stored) && stored.length !== (parsed as unknown[]).length) return;
  for (const key in stored) {
    path.push(key.slice(0, MAX_QUOTED_LENGTH));
    if (!(key in parsed)) note(`${path.join(".")} is not known to this version, and was dropped`);
    else noteDroppedFields(Reflect.get(stored, key), Reflect.get(parsed, key), path, note);
    path.pop();
  }
}

/** The nearest value that the issue allows, where there is an obvious one. */
function nearest(issue: Issue, value: unknown): unknown {
  if (typeof value === "number") {
    if (issue.code === "too_big" && issue.inclusive) return Number(issue.maximum);
    if (issue.code === "too_small" && issue.inclusive) return Number(issue.minimum);
    if (issue.code === "invalid_type" && issue.expected === "int") return Math.round(value);
  }
  if (issue.code === "too_big" && (typeof value === "string" || Array.isArray(value))) {
    return value.slice(0, Number(issue.maximum));
  }
  return undefined;
}

function quote(value: unknown): string {
  if (Array.isArray(value)) return `a list of ${value.length}`;
  if (typeof value === "object" && value !== null) return "an object";
  const text = JSON.stringify(value) ?? "nothing";
  return text.length > MAX_QUOTED_LENGTH ? `${text.slice(0, MAX_QUOTED_LENGTH)}…` : text;
}

function own(holder: unknown, key: PropertyKey): unknown {
  const isHolder = typeof holder === "object" && holder !== null;
  return isHolder && Object.hasOwn(holder, key) ? Reflect.get(holder, key) : undefined;
}

/** A private copy of a stored value, being mended. */
class Draft {
  readonly #schema: z.ZodType;
  readonly #name: string;
  readonly #box: { value: unknown };
  readonly #changes: { text: string; within: unknown[] }[] = [];
  readonly #discarded = new Set<unknown>();
  /** The places discarded in this round. The round's other issues inside them are moot. */
  readonly #emptied = new Set<string>();
  readonly #listsWithGaps = new Set<unknown[]>();

  constructor(schema: z.ZodType, name: string, value: unknown) {
    this.#schema = schema;
    this.#name = name;
    this.#box = { value };
  }

  get value(): unknown {
    return this.#box.value;
  }

  /** Changes inside something that was later discarded whole are not worth telling. */
  notes(): string[] {
    return this.#changes
      .filter(({ within }) => !within.some((holder) => this.#discarded.has(holder)))
      .map(({ text }) => text);
  }

  /** Returns false once the whole value has been given up. */
  mend(issues: readonly Issue[]): boolean {
    // One change per place and round: a second issue there was raised against the old value.
    const touched = new Set<string>();
    this.#emptied.clear();
    for (const issue of issues) {
      if (this.#isEmptied(issue.path)) continue;
      const place = JSON.stringify(issue.path);
      if (issue.code === "unrecognized_keys") {
        for (const key of issue.keys) this.#discard([...issue.path, key]);
      } else if (!touched.has(place)) {
        touched.add(place);
        this.#mendOne(issue);
      }
    }
    for (const list of this.#listsWithGaps) {
      let kept = 0;
      for (const entry of list) if (entry !== SKIPPED) list[kept++] = entry;
      list.length = kept;
    }
    this.#listsWithGaps.clear();
    return this.value !== undefined;
  }

  #isEmptied(path: Path): boolean {
    if (this.#emptied.has(JSON.stringify(path))) return true;
    return path.length > 0 && this.#isEmptied(path.slice(0, -1));
  }

  #mendOne(issue: Issue): void {
    const { path } = issue;
    const { holders, value } = this.#find(path);
    if (value === undefined) {
      // The field has no default to fall back on, so what holds it has to go.
      this.#discard(path.slice(0, holders.findLastIndex((holder) => holder !== undefined) - 1));
      return;
    }
    const mended = nearest(issue, value);
    const isCutTuple = Array.isArray(value) && !isCollection(this.#schema, this.value, path);
    if (mended === undefined || isCutTuple) {
      this.#discard(path);
      return;
    }
    if (Array.isArray(value) && Array.isArray(mended)) {
      this.#record(path, holders, `had ${value.length} entries, cut to ${mended.length}`);
      value.length = mended.length;
    } else {
      this.#record(path, holders, `was ${quote(value)}, changed to ${quote(mended)}`);
      Reflect.set(Object(holders.at(-1)), path.at(-1) ?? "value", mended);
    }
  }

  #discard(path: Path): void {
    const { holders, value } = this.#find(path);
    if (value === undefined || value === SKIPPED) return;
    this.#emptied.add(JSON.stringify(path));
    if (typeof value === "object" && value !== null) this.#discarded.add(value);
    const holder = Object(holders.at(-1));
    const key = path.at(-1) ?? "value";
    const isEntry = path.length > 0 && isCollection(this.#schema, this.value, path.slice(0, -1));
    if (isEntry && Array.isArray(holder)) {
      Reflect.set(holder, key, SKIPPED);
      this.#listsWithGaps.add(holder);
    } else {
      Reflect.deleteProperty(holder, key);
    }
    const outcome = isEntry ? "was skipped" : "takes its default";
    this.#record(path, holders, `(${quote(value)}) is not valid and ${outcome}`);
  }

  /** The value at `path`, and everything that holds it, outermost first. */
  #find(path: Path): { holders: unknown[]; value: unknown } {
    const holders: unknown[] = [this.#box];
    let value = this.value;
    for (const key of path) {
      holders.push(value);
      value = own(value, key);
    }
    return { holders, value };
  }

  #record(path: Path, within: unknown[], what: string): void {
    const shortened = path.map((key) =>
      typeof key === "string" ? key.slice(0, MAX_QUOTED_LENGTH) : key,
    );
    this.#changes.push({ text: `${z.core.toDotPath([this.#name, ...shortened])} ${what}`, within });
  }
}
