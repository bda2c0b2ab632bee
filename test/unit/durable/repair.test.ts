import fc from "fast-check";
import { expect, test } from "vitest";
import { z } from "zod";
import { repair } from "../../../server/durable/sections/repair.ts";

const item = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("sword"), tier: z.int().min(1).max(3).default(1) }),
  z.strictObject({ kind: z.literal("note"), text: z.string().max(5) }),
]);
const hero = z.object({
  gold: z.int().min(0).max(999).default(0),
  bag: z.array(item).max(3).default([]),
  kills: z.record(z.string().max(4), z.int().min(0)).default({}),
  at: z.tuple([z.number(), z.number()]).default([0, 0]),
  pet: z.object({ name: z.string() }).nullable().default(null),
});
const sword = { kind: "sword", tier: 2 };
const note = { kind: "note", text: "hi" };
const sound = { gold: 7, bag: [sword, note], kills: { bat: 2 }, at: [3, 4], pet: { name: "Rex" } };

function repaired(stored) {
  const notes = [];
  return { value: repair(hero, stored, "hero", (text) => notes.push(text))?.value, notes };
}

test.each([
  [{ gold: 1e6 }, { gold: 999 }, "hero.gold was 1000000, changed to 999"],
  [{ gold: 1e300 }, { gold: 999 }, "hero.gold was 1e+300"],
  [{ gold: 2.6 }, { gold: 3 }, "hero.gold was 2.6, changed to 3"],
  [{ gold: "lots" }, { gold: 0 }, 'hero.gold ("lots") is not valid and takes its default'],
  [{ bag: [{ kind: "axe" }, sword] }, { bag: [sword] }, "hero.bag[0] (an object) is not valid"],
  [{ bag: [{ ...note, extra: 1 }] }, { bag: [note] }, "hero.bag[0].extra"],
  [{ bag: [note, note, note, sword] }, { bag: [note, note, note] }, "had 4 entries, cut to 3"],
  [{ kills: { bat: 2, rat: "x", hydra: 1 } }, { kills: { bat: 2 } }, "was skipped"],
  [{ at: ["x", 4] }, { at: [0, 0] }, "hero.at (a list of 2) is not valid"],
  [{ at: ["x", "y"] }, { at: [0, 0] }, "hero.at (a list of 2) is not valid"],
  [{ at: [1, 2, 3] }, { at: [0, 0] }, "hero.at (a list of 3) is not valid"],
  [{ pet: {} }, { pet: null }, "hero.pet (an object) is not valid"],
])("%j becomes %j, and the rest stays", (wrong, mended, told) => {
  const { value, notes } = repaired({ ...sound, ...wrong });
  expect(value).toEqual({ ...sound, ...mended });
  expect(notes[0]).toContain(told);
});

test("a value of which nothing can be used starts fresh, with a note", () => {
  const notes = ["hero could not be read, so it starts fresh"];
  expect(repaired("junk")).toEqual({ value: undefined, notes });
});

test("thousands of faults give a short list of notes", () => {
  const kills = Object.fromEntries(Array.from({ length: 5000 }, (_, index) => [index, "x"]));
  const { value, notes } = repaired({ ...sound, kills });
  expect([value.kills, notes.length, notes.at(-1)]).toEqual([{}, 21, "hero: 4980 more repairs"]);
});

const pathsIn = (value) =>
  Object.entries(typeof value === "object" ? value : {}).flatMap(([key, child]) => [
    [key],
    ...pathsIn(child).map((path) => [key, ...path]),
  ]);
const edit = fc.tuple(fc.constantFrom(...pathsIn(sound)), fc.jsonValue({ maxDepth: 2 }));

test("whatever is put wherever, the result fits, is stable, and keeps the fields not touched", () => {
  const property = fc.property(fc.array(edit, { maxLength: 4 }), (edits) => {
    const stored = structuredClone(sound);
    for (const [path, junk] of edits) {
      const holder = path.slice(0, -1).reduce((value, key) => value?.[key], stored);
      if (holder && typeof holder === "object") holder[path.at(-1)] = structuredClone(junk);
    }
    const before = JSON.stringify(stored);
    const { value, notes } = repaired(stored);
    expect(JSON.stringify(stored)).toBe(before);
    expect(repaired(value)).toEqual({ value, notes: [] });
    expect(notes.length === 0).toBe(hero.safeParse(stored).success);
    for (const key of Object.keys(sound)) {
      if (edits.every(([path]) => path[0] !== key)) expect(value[key]).toEqual(sound[key]);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 1500 });
});
