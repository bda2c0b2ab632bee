import fc from "fast-check";
import { expect, test } from "vitest";
import {
  BODY_FIELDS,
  createBody,
  HERO_HALF_WIDTH,
  heightOf,
  knockBack,
  MAX_STAMINA,
  Mode,
} from "../../../shared/movement/body.ts";
import { ALL_BUTTONS, Button } from "../../../shared/movement/buttons.ts";
import { Tile, tilesIn } from "../../../shared/movement/grid.ts";
import { STAMINA_COST, stepBody } from "../../../shared/movement/stepBody.ts";
import { PIXEL, TILE } from "../../../shared/movement/units.ts";
import { gridOf, playground } from "../../support/grid.ts";

const { right, up, down, jump, dash, slide } = Button;
const sky = (rows, width = 20) => Array(rows).fill(" ".repeat(width));
const field = () => gridOf(...sky(10), " @                  ", "####################");

function heroOn({ grid, start }) {
  const body = createBody(start);
  let peak = start.y;
  const hold = (buttons, steps) => {
    for (let step = 0; step < steps; step++) {
      stepBody(body, buttons, grid);
      peak = Math.min(peak, body.y);
    }
  };
  hold(0, 1);
  return { body, hold, start, tilesRisen: () => (start.y - peak) / TILE };
}

test("a held jump clears three tiles and a tapped one does not clear two", () => {
  const held = heroOn(field());
  held.hold(jump, 60);
  const tapped = heroOn(field());
  tapped.hold(jump, 2);
  tapped.hold(0, 60);
  expect(held.tilesRisen()).toBeGreaterThan(3);
  expect(tapped.tilesRisen()).toBeLessThan(2);
  expect(held.body.jumps).toBe(1);
});

test("the top of a jump lasts longer while jump is held, and four tiles stay out of reach", () => {
  const stepsAloft = (releaseAfter) => {
    const { body, hold, tilesRisen } = heroOn(field());
    let steps = 0;
    do hold(steps++ < releaseAfter ? jump : 0, 1);
    while (body.mode === Mode.air);
    expect(tilesRisen()).toBeLessThan(3.75);
    return steps;
  };
  expect(stepsAloft(99)).toBeGreaterThanOrEqual(stepsAloft(19) + 3);
});

test.each([
  [4, true],
  [5, false],
])("a jump that clips a roof's corner by %i pixels goes past it: %s", (pixels, passes) => {
  for (const side of [-1, 1]) {
    const { body, hold, tilesRisen } = heroOn(
      gridOf(...sky(4, 5), "  #  ", ...sky(1, 5), "@    ", "#####"),
    );
    body.x = 2.5 * TILE + side * (TILE / 2 + HERO_HALF_WIDTH - pixels * PIXEL);
    hold(jump, 30);
    expect(tilesRisen() > 3).toBe(passes);
  }
});

test.each([
  [3, true],
  [4, false],
])("a dash that is %i pixels too low for a ledge gets onto it: %s", (pixels, arrives) => {
  const { body, hold } = heroOn(gridOf(...sky(3, 8), "  ######", "@ ######", "########"));
  Object.assign(body, { y: 3 * TILE + pixels * PIXEL, mode: Mode.air });
  hold(dash, 30);
  expect(body.y === 3 * TILE).toBe(arrives);
});

test("there is one air jump, and it costs stamina", () => {
  const { body, hold, tilesRisen } = heroOn(field());
  for (let press = 0; press < 3; press++) {
    hold(jump, 17);
    hold(0, 1);
  }
  expect(body.jumps).toBe(2);
  expect(tilesRisen()).toBeGreaterThan(5.5);
  expect(body.stamina).toBe(MAX_STAMINA - STAMINA_COST.airJump);
});

test("a jump just after leaving a ledge is still a ground jump", () => {
  const { body, hold } = heroOn(gridOf(...sky(6, 6), "@     ", "#     ", ...sky(6, 6)));
  while (body.mode === Mode.ground) hold(right, 1);
  hold(right, 3);
  hold(jump, 1);
  expect(body).toMatchObject({ jumps: 1, airJumps: 1, stamina: MAX_STAMINA });
});

test("a jump pressed just before landing happens on landing", () => {
  const { body, hold, start } = heroOn(field());
  hold(jump, 25);
  while (start.y - body.y > body.vy * 2) hold(0, 1);
  hold(jump, 5);
  expect(body).toMatchObject({ jumps: 2, stamina: MAX_STAMINA });
  expect(body.vy).toBeLessThan(0);
});

test("a dash needs stamina, which comes back after a rest", () => {
  const { body, hold, start } = heroOn(field());
  body.stamina = STAMINA_COST.dash;
  body.staminaRestSteps = 30;
  hold(dash, 10);
  expect(body.x - start.x).toBeGreaterThan(3 * TILE);
  hold(0, 10);
  hold(dash, 1);
  expect(body.mode).toBe(Mode.ground);
  hold(0, 300);
  expect(body.stamina).toBe(MAX_STAMINA);
});

test("a slide passes under a low roof that stops a run", () => {
  const tunnel = () => gridOf("   ##     ", "   ##     ", "@         ", "##########");
  const runner = heroOn(tunnel());
  runner.hold(right, 90);
  const slider = heroOn(tunnel());
  slider.hold(right | slide, 90);
  expect(runner.body.x).toBe(3 * TILE - HERO_HALF_WIDTH);
  expect(slider.body.x).toBeGreaterThan(6 * TILE);
  expect(slider.body.crouched).toBe(0);
});

test("a platform is jumped through from below, stood on, and dropped through", () => {
  const { body, hold, start } = heroOn(gridOf(...sky(4, 3), "===", "   ", " @ ", "###"));
  hold(jump, 60);
  expect(body.y).toBe(4 * TILE);
  hold(0, 1);
  hold(down | jump, 60);
  expect(body.y).toBe(start.y);
});

test("a ladder is climbed to its top and back down", () => {
  const { body, hold, start } = heroOn(gridOf("   ", "   ", "#T#", " H ", " H ", "@H ", "###"));
  hold(right, 8);
  hold(up, 90);
  expect(body).toMatchObject({ y: 2 * TILE, mode: Mode.ground });
  hold(down, 90);
  expect(body).toMatchObject({ y: start.y, mode: Mode.ground });
});

test("a hazard throws the hero up, and a stunned hero obeys no button", () => {
  const { body, hold, tilesRisen } = heroOn(gridOf(...sky(6, 4), "@^^^", "####"));
  hold(right, 30);
  expect(tilesRisen()).toBeGreaterThan(1);
  knockBack(body, 0, 0, 10);
  const { x } = body;
  hold(Button.left | dash, 10);
  expect(body.x).toBe(x);
});

test("no buttons put a hero inside a wall, or any field outside whole numbers", () => {
  const run = fc.tuple(fc.integer({ min: 0, max: ALL_BUTTONS }), fc.integer({ min: 1, max: 25 }));
  const property = fc.property(fc.array(run, { maxLength: 60, size: "max" }), (runs) => {
    const { grid, start } = playground();
    const body = { ...createBody(start), speedPercent: 375 };
    for (const [buttons, steps] of runs) {
      for (let step = 0; step < steps; step++) {
        stepBody(body, buttons, grid);
        if (tilesIn(grid, body.x, body.y, HERO_HALF_WIDTH, heightOf(body)) & Tile.solid)
          return false;
      }
    }
    expect(Object.keys(body)).toEqual(BODY_FIELDS);
    return Object.values(body).every(Number.isInteger);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
