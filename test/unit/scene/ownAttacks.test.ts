import { expect, it } from "vitest";
import { OwnAttacks } from "../../../client/scene/actors/ownAttacks.ts";
import { SPECIAL_ATTACK } from "../../../shared/content/items.ts";
import { Button } from "../../../shared/movement/buttons.ts";

const RESTED = {
  asOfStep: 0,
  attackIntervalSteps: 24,
  specialCooldownSteps: 0,
  areaCooldownSteps: 0,
};

function stepsOfAttacks(buttons, sheet, steps) {
  const attacks = new OwnAttacks();
  return [...Array(steps).keys()].filter(
    (step) => attacks.started(step, buttons, sheet) !== undefined,
  );
}

it("shows a held attack at once, and then at the weapon's pace", () => {
  expect(stepsOfAttacks(Button.attack, RESTED, 60)).toEqual([0, 24, 48]);
});

it("shows no heavy strike that the server would refuse", () => {
  const cooling = { ...RESTED, specialCooldownSteps: 50 };
  expect(stepsOfAttacks(Button.special, cooling, 300)).toEqual([
    50,
    50 + SPECIAL_ATTACK.cooldownSteps,
  ]);
});
