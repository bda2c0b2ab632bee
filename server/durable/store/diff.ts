import { SaveError } from "../errors.ts";
import { type Edit, setOwn } from "./edits.ts";

/** Grows and shrinks during a walk, and is copied only into an edit. */
type Trail = (string | number)[];
type Fields = Record<string, unknown>;

/**
 * Brings `stored`, which is plain JSON, up to date with `fresh`, and adds the edits that do the same.
 * Returns the value to keep in its place. It never holds on to a part of `fresh`, but the edits share
 * their values with it, so stringify them before the next call. Throws `invalid`, naming the place,
 * for what JSON would lose.
 */
export function diffInto(stored: unknown, fresh: unknown, path: Trail, edits: Edit[]): unknown {
  if (stored === fresh) return stored;
  if (typeof fresh === "number" && Number.isFinite(fresh)) {
    edits.push([path.slice(), fresh]);
    return fresh;
  }
  const editCount = edits.length;
  if (Array.isArray(fresh)) {
    if (Array.isArray(stored)) {
      return joinEdits(diffList(stored, fresh, path, edits), path, edits, editCount);
    }
  } else if (isPlainObject(fresh) && isPlainObject(stored)) {
    if (diffFields(stored, fresh, path, edits)) return joinEdits(stored, path, edits, editCount);
  }
  const copy = copyJson(fresh, path);
  if (!isSame(stored, copy)) edits.push([path.slice(), copy]);
  return copy;
}

/** An edit's path is about as long as this many numbers are. */
const VALUES_PER_PATH = 3;

/** Several edits to a few numbers, such as a position, are longer than one that sets them all. */
function joinEdits(updated: object, path: Trail, edits: Edit[], firstEdit: number): object {
  const count = edits.length - firstEdit;
  if (count < 2) return updated;
  const values = Object.values(updated);
  const isShort = values.length <= count * VALUES_PER_PATH && values.every(isNumberOrFlag);
  if (isShort) edits.splice(firstEdit, count, [path.slice(), updated]);
  return updated;
}

const isNumberOrFlag = (value: unknown) => typeof value === "number" || typeof value === "boolean";

/** A deep copy, as `JSON.stringify` would write it. Throws `invalid` for what that would lose. */
export function copyJson(value: unknown, path: Trail): unknown {
  if (typeof value === "string" || typeof value === "boolean" || Number.isFinite(value)) {
    return value;
  }
  if (value === null || value === undefined) return null;
  if (Array.isArray(value)) return Array.from(value, (item, index) => copyAt(item, path, index));
  if (value instanceof Date && Number.isFinite(value.getTime())) return value.toISOString();
  // A class with nothing but fields loses none of them. Collections keep their contents elsewhere.
  if (typeof value !== "object" || Symbol.iterator in value) throw notJson(value, path);
  if ("toJSON" in value && typeof value.toJSON === "function")
    return copyJson(value.toJSON(), path);
  const copy = {};
  for (const [key, field] of Object.entries(value)) {
    if (field !== undefined) setOwn(copy, key, copyAt(field, path, key));
  }
  return copy;
}

function copyAt(value: unknown, path: Trail, key: string | number): unknown {
  path.push(key);
  const copy = copyJson(value, path);
  path.pop();
  return copy;
}

function notJson(value: unknown, path: Trail): SaveError {
  const what = typeof value === "number" ? value : `a ${Object(value).constructor?.name}`;
  return new SaveError("invalid", `${path.join(".")} is ${what}, which a save cannot hold.`);
}

function isPlainObject(value: unknown): value is Fields {
  return (
    typeof value === "object" && value !== null && Object.getPrototypeOf(value) === Object.prototype
  );
}

/** False if the keys have changed their order, which only setting the whole object can say. */
function diffFields(stored: Fields, fresh: Fields, path: Trail, edits: Edit[]): boolean {
  const storedKeys = Object.keys(stored);
  let next = 0;
  for (const key in fresh) {
    const value = fresh[key];
    if (value === undefined) continue;
    for (; next < storedKeys.length && storedKeys[next] !== key; next++) {
      const skipped = storedKeys[next] as string;
      if (Object.hasOwn(fresh, skipped) && fresh[skipped] !== undefined) {
        // Whole-number keys sort themselves, so a new one may come before those that stay.
        if (isIndex(key)) break;
        return false;
      }
      deleteField(stored, skipped, path, edits);
    }
    const isKept = storedKeys[next] === key;
    if (isKept) next++;
    const before = isKept ? stored[key] : undefined;
    if (before === value) continue;
    path.push(key);
    const after = diffInto(before, value, path, edits);
    path.pop();
    if (after !== before) setOwn(stored, key, after);
  }
  for (; next < storedKeys.length; next++) {
    deleteField(stored, storedKeys[next] as string, path, edits);
  }
  return true;
}

const isIndex = (key: string) => /^(0|[1-9]\d{0,8})$/.test(key);

function deleteField(stored: Fields, key: string, path: Trail, edits: Edit[]): void {
  delete stored[key];
  edits.push([[...path, key]]);
}

function diffList(stored: unknown[], fresh: unknown[], path: Trail, edits: Edit[]): unknown[] {
  if (stored.length === fresh.length) {
    for (let index = 0; index < fresh.length; index++) {
      if (stored[index] === fresh[index]) continue;
      path.push(index);
      stored[index] = diffInto(stored[index], fresh[index], path, edits);
      path.pop();
    }
    return stored;
  }
  const shorter = Math.min(stored.length, fresh.length);
  let start = 0;
  while (start < shorter && isSame(stored[start], fresh[start])) start++;
  let tail = 0;
  while (start + tail < shorter && isSame(stored.at(-1 - tail), fresh.at(-1 - tail))) tail++;
  const items = Array.from(fresh.slice(start, fresh.length - tail), (item, index) =>
    copyAt(item, path, start + index),
  );
  const deleteCount = stored.length - tail - start;
  edits.push([path.slice(), start, deleteCount, items]);
  return stored.slice(0, start).concat(items, stored.slice(start + deleteCount));
}

/** Whether they would be written alike. It may say no for a `fresh` that is not plain JSON. */
function isSame(stored: unknown, fresh: unknown): boolean {
  if (stored === fresh) return true;
  if (Array.isArray(stored)) {
    if (!Array.isArray(fresh) || stored.length !== fresh.length) return false;
    return stored.every((item, index) => isSame(item, fresh[index]));
  }
  if (!isPlainObject(stored) || !isPlainObject(fresh)) return false;
  const keys = Object.keys(stored);
  let next = 0;
  for (const key in fresh) {
    if (fresh[key] === undefined) continue;
    if (keys[next++] !== key || !isSame(stored[key], fresh[key])) return false;
  }
  return next === keys.length;
}
