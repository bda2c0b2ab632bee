import fc from "fast-check";
import { expect, it } from "vitest";
import { fromJson, JsonMirror, toJson } from "../../../server/durable/schema/index.ts";

const parse = async (snapshot) => JSON.parse((await snapshot).toString());

it("serialises any document as JSON would, however its bulk is laid out", async () => {
  const bulky = fc.oneof(
    fc.jsonValue(),
    fc.jsonValue().map((value) => Array(3000).fill(value)),
    fc.jsonValue().map((value) => ({ ...Array(3000).fill(value) })),
    fc.constantFrom("x", "").map((start) => start + "🎲".repeat(50_000)),
  );
  const documents = fc.oneof(bulky, fc.array(bulky, { maxLength: 4 }));
  await fc.assert(
    fc.asyncProperty(documents, async (document) => {
      const parsed = await parse(new JsonMirror(document).snapshot());
      expect(JSON.stringify(parsed) === JSON.stringify(document)).toBe(true);
    }),
    { seed: 15, numRuns: 30 },
  );
});

it("gives each snapshot the document as it was when asked, while edits go on", async () => {
  const rows = Array.from({ length: 200_000 }, (_, id) => ({ id }));
  const mirror = new JsonMirror({ rows, last: [0] });
  const snapshots = [1, 2, 3].map((turn) => {
    const snapshot = mirror.snapshot();
    const last = [turn];
    mirror.apply([[["last"], last]]);
    last.push("changed by the caller");
    return snapshot;
  });
  expect(snapshots[0]).toBeInstanceOf(Promise);
  const documents = await Promise.all([...snapshots, mirror.snapshot()].map(parse));
  expect(documents.map(({ last }) => last)).toEqual([[0], [1], [2], [3]]);
});

it("loses nothing of a value on its way through JSON", () => {
  const key = fc.oneof(fc.string(), fc.constantFrom("@id", "@map", "__proto__"));
  const values = fc.anything({
    key,
    withBigInt: true,
    withMap: true,
    withSet: true,
    withDate: true,
  });
  fc.assert(
    fc.property(values, (value) => {
      expect(fromJson(JSON.parse(JSON.stringify(toJson(value, "It"))))).toEqual(value);
    }),
    { seed: 15, numRuns: 300 },
  );
});
