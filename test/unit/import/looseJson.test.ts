import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Refusal } from "../../../server/access/refusal.ts";
import { readLooseJson, Scalar } from "../../../server/import/looseJson.ts";
import { libgdx } from "./libgdxWriter.ts";

const RUNS = { numRuns: 400, seed: 2027 };

const awkward = fc.constantFrom(..."ab1 :,/*{}[]\"'\\#-.\n\r\té—😀", "null", "true", "\\u0041");
const text = fc.string({ unit: awkward, maxLength: 8 });
// libGDX writes a key that ends in a space bare, and cannot read that back itself.
const key = text.map((each) => each.replace(/ +$/, ""));
const { object: saves } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 4 },
    fc.oneof(text, fc.bigInt(-(2n ** 63n), 2n ** 63n - 1n), fc.double(), fc.boolean()),
    fc.constant(null),
    fc.array(tie("value"), { maxLength: 4 }),
    tie("object"),
  ),
  object: fc.dictionary(key, tie("value"), { maxKeys: 4 }),
}));

/** Every scalar as text, from a written value or from a tree that was read. */
function textsOf(value) {
  if (value instanceof Scalar) return value.text;
  if (Array.isArray(value)) return value.map(textsOf);
  if (value === null || typeof value !== "object") return String(value);
  const entries = value instanceof Map ? [...value] : Object.entries(value);
  return Object.fromEntries(entries.map(([name, child]) => [name, textsOf(child)]));
}

describe("the reader", () => {
  test("gives back what libGDX writes, on many lines or one", () => {
    const check = (save, oneLine) =>
      expect(textsOf(readLooseJson(libgdx(save, { oneLine })))).toEqual(textsOf(save));
    fc.assert(
      fc.property(saves, fc.boolean(), (...given) => void check(...given)),
      RUNS,
    );
  });

  test("agrees with JSON.parse on strict JSON", () => {
    const json = fc.dictionary(
      fc.string({ unit: "binary" }),
      fc.jsonValue({ stringUnit: "binary" }),
    );
    fc.assert(
      fc.property(json, fc.constantFrom(0, 2, "\t"), (value, indent) => {
        const written = JSON.stringify(value, null, indent);
        expect(textsOf(readLooseJson(written))).toEqual(textsOf(JSON.parse(written)));
      }),
      RUNS,
    );
  });

  test("knows a file that is cut off, wherever the cut is", () => {
    fc.assert(
      fc.property(saves, fc.nat(), (save, cut) => {
        const written = libgdx(save);
        const start = written.slice(0, 1 + (cut % (written.length - 1)));
        expect(() => readLooseJson(start)).toThrow(/cut off/);
      }),
      RUNS,
    );
  });

  test("reads or refuses any text, and never fails otherwise", () => {
    fc.assert(
      fc.property(fc.string({ unit: awkward, maxLength: 40 }), (junk) => {
        try {
          expect(readLooseJson(`{${junk}}`)).toBeInstanceOf(Map);
        } catch (error) {
          expect(error).toBeInstanceOf(Refusal);
        }
      }),
      RUNS,
    );
  });

  test("skips comments, blank lines and a last comma", () => {
    const tree = readLooseJson("// mine\r\n{ /* a\nb */\n\n gold: 5 // more\r list: [1, 2,],\n}\n");
    expect(textsOf(tree)).toEqual({ gold: "5", list: ["1", "2"] });
  });

  test("takes 32 levels of nesting, and names the limit at 33", () => {
    const nested = (depth) => "[".repeat(depth) + "]".repeat(depth);
    expect(readLooseJson(nested(32))).toHaveLength(1);
    expect(() => readLooseJson(nested(33))).toThrow(/limit of 32 levels/);
    expect(() => readLooseJson("[".repeat(1e6))).toThrow(/limit of 32 levels/);
  });

  test.each([
    ["{\ngold: 1\r\ngold: 2\n}", /Line 3 .*"gold" is given twice/],
    ["{\ngold:\nhealth: 5\n}", /Line 2 .*"gold" has no value/],
    ["{\nposX: 14,2\nposY: 6\n}", /Line 2 .*":" is missing after "2"/],
    ['{\n"name": "Ann\n}', /Line 2 .*closing quote/],
    ["{\nlist: [1,,2]\n}", /Line 2 .*value is missing/],
    ["{gold: 1}\n{gold: 2}", /Line 2 .*more text/],
  ])("names the line of the fault in %j", (written, message) => {
    expect(() => readLooseJson(written)).toThrow(message);
  });
});
