import fc from "fast-check";
import { expect, test } from "vitest";
import { copyJson, diffInto } from "../../../server/durable/store/diff.ts";
import { applyEdits, parseEdits, stringifyEdits } from "../../../server/durable/store/edits.ts";

// Few keys and values, so that two documents have much in common.
const key = fc.constantFrom("a", "b", "c", "0", "1", "7", "4000000000", "__proto__", "length");
const { document } = fc.letrec((tie) => ({
  document: fc.oneof(
    { maxDepth: 4 },
    fc.constantFrom(0, 1, "x", true, null),
    fc.array(tie("document"), { maxLength: 4 }),
    fc.array(fc.tuple(key, fc.option(tie("document"), { nil: undefined }))).map(Object.fromEntries),
  ),
}));

function editsBetween(before, after) {
  const edits = [];
  diffInto(copyJson(before, []), after, [], edits);
  return edits;
}

test("the edits between documents rebuild each one exactly, with its keys in order", () => {
  const check = (documents) => {
    let stored = null;
    let rebuilt = null;
    for (const fresh of documents) {
      const edits = [];
      stored = diffInto(stored, fresh, [], edits);
      rebuilt = applyEdits(rebuilt, parseEdits(stringifyEdits(edits)));
      expect(JSON.stringify(rebuilt)).toBe(JSON.stringify(fresh));
      expect(JSON.stringify(stored)).toBe(JSON.stringify(fresh));
      expect(editsBetween(fresh, fresh)).toEqual([]);
    }
  };
  fc.assert(fc.property(fc.array(document, { minLength: 2 }), check), { seed: 1, numRuns: 1000 });
});

test("a small change to a long list is a small edit", () => {
  const items = Array.from({ length: 2000 }, (_, id) => ({ id }));
  expect(editsBetween(items, items.toSpliced(5, 1))).toEqual([[[], 5, 1, []]]);
  expect(editsBetween(items, items.with(9, { id: -1 }))).toEqual([[[9, "id"], -1]]);
});

test("a list can gain more items than a call can take arguments", () => {
  const long = [1, ...Array.from({ length: 200_000 }, (_, index) => index + 10), 2];
  expect(applyEdits([1, 2], editsBetween([1, 2], long)).join()).toBe(long.join());
});

test("a later change to the game's own object is found", () => {
  const bag = { items: [{ count: 1 }] };
  const stored = diffInto(undefined, bag, [], []);
  bag.items[0].count++;
  expect(editsBetween(stored, bag)).toEqual([[["items", 0, "count"], 2]]);
});

test.each([
  [new Map(), "a Map"],
  [new Set(), "a Set"],
  [Number.NaN, "NaN"],
  [Number.POSITIVE_INFINITY, "Infinity"],
  [1n, "a BigInt"],
])("%s is refused with its place", (value, what) => {
  expect(() => editsBetween({ bag: [{}] }, { bag: [value] })).toThrow(`bag.0 is ${what}`);
});

test("an edit cannot reach a prototype", () => {
  expect(() => applyEdits({}, [[["__proto__", "polluted"], 1]])).toThrow("no place");
  expect(() => applyEdits({}, [[["constructor", "prototype", "polluted"], 1]])).toThrow("no place");
});
