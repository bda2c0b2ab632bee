import fc from "fast-check";
import { expect, test } from "vitest";
import { DEFAULT_BINDINGS, placeOfKey, rebind } from "../../../client/input/bindings.ts";
import { Controller } from "../../../client/input/controller.ts";
import { CONTROLS } from "../../../client/input/controls.ts";
import { Button } from "../../../shared/movement/buttons.ts";

const readAt = (controller, steps) => steps.map((step) => controller.readButtons(step));

test("a tap between two frames is held until a step has used it", () => {
  const controller = new Controller();
  controller.press("Space", "jump");
  controller.release("Space");
  expect(readAt(controller, [7, 7, 7, 8])).toEqual([Button.jump, Button.jump, Button.jump, 0]);
});

test("letting go and pressing again within a frame is a second jump", () => {
  const controller = new Controller();
  controller.press("Space", "jump");
  controller.readButtons(1);
  controller.release("Space");
  controller.press("Space", "jump");
  expect(readAt(controller, [2, 3, 4])).toEqual([0, Button.jump, Button.jump]);
});

test("a direction held by two keys lasts until both are up", () => {
  const controller = new Controller();
  controller.press("KeyD", "right");
  controller.readButtons(1);
  controller.press("ArrowRight", "right");
  controller.release("KeyD");
  expect(controller.readButtons(2)).toBe(Button.right);
  controller.release("ArrowRight");
  expect(controller.readButtons(3)).toBe(0);
});

test("however keys are rebound, none serves two controls and the last choice holds", () => {
  const place = fc.record({ control: fc.constantFrom(...CONTROLS), column: fc.constantFrom(0, 1) });
  const code = fc.constantFrom("KeyA", "KeyJ", "Space", "ArrowUp", "KeyM", "Digit1");
  fc.assert(
    fc.property(fc.array(fc.tuple(place, code)), (changes) => {
      let bindings = DEFAULT_BINDINGS;
      for (const [where, key] of changes) {
        bindings = rebind(bindings, where, key);
        expect(placeOfKey(bindings, key)).toEqual({ ...where });
        const keys = Object.values(bindings).flat().filter(Boolean);
        expect(new Set(keys).size).toBe(keys.length);
      }
    }),
    { seed: 1 },
  );
});
