import fc from "fast-check";
import { expect, test } from "vitest";
import { Captions } from "../../../client/scene/guides/captions.ts";

test("however many heroes, signs and hints stand together, no words cover others", () => {
  const size = fc.integer({ min: 8, max: 60 });
  const wish = fc.record({ x: fc.nat(80), bottom: fc.nat(40), width: size, height: size });
  fc.assert(
    fc.property(fc.array(wish, { maxLength: 8 }), (wishes) => {
      const captions = new Captions();
      const boxes = wishes.map((box) => ({
        ...box,
        bottom: captions.place(box.x, box.bottom, box.width, box.height),
      }));
      for (const [index, one] of boxes.entries()) {
        for (const other of boxes.slice(0, index)) {
          const isBeside = Math.abs(one.x - other.x) >= (one.width + other.width) / 2;
          const isAbove = one.bottom <= other.bottom - other.height;
          const isBelow = other.bottom <= one.bottom - one.height;
          expect(isBeside || isAbove || isBelow).toBe(true);
        }
      }
      expect(boxes[0]).toEqual(wishes[0]);
    }),
    { seed: 1 },
  );
});
