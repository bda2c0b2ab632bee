import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { Pilot, routeMapOf, travel } from "../../../client/bot/navigation/index.ts";
import {
  alterBody,
  createBody,
  fellOut,
  knockBack,
  touchesHazard,
} from "../../../shared/movement/body.ts";
import { stepBody } from "../../../shared/movement/stepBody.ts";
import { gridOf } from "../../support/grid.ts";

function course(drawing) {
  const { grid, placeOf } = gridOf(...drawing.trim().split(/\s+/));
  return { grid, from: placeOf("a"), to: placeOf("b") };
}

const gap = (tiles, floor = ".") =>
  course(
    `${`${".".repeat(tiles + 6)} `.repeat(9)} .a.${".".repeat(tiles)}.b. ###${floor.repeat(tiles)}###`,
  );
const cliff = (tiles) =>
  course(`...... ...... ....b. ${"...### ".repeat(tiles - 1)} a..### ######`);

const OBSTACLES = course(`
  ..............................
  ..............................
  .b............................
  ####......===.......##T###....
  ......................H.......
  ......................H.......
  ......................H.......
  ......................H.......
  ......................H.......
  ..........#####...............
  ..........#####............###
  ..........#####............###
  .a.........................###
  ####^^^#########^^^^##########
  ##############################`);

describe("the route finder", () => {
  it.each([
    ["a gap that takes a jump", gap(4)],
    ["spikes that take an air jump", gap(8, "^")],
    ["a gap that takes an air jump and a dash", gap(12)],
    ["a cliff that takes both jumps", cliff(6)],
    ["a crawlway", course("..###.. ..###.. a.....b #######")],
    ["a platform to drop through", course("... .a. === ... .b. ###")],
    ["a ladder", course(`... b.. #T# ${"#H# ".repeat(9)} .H. aH. ###`)],
    [
      "ladders over a pit",
      course(`....... ......b .....T# ${".H...H. ".repeat(9)} aH..... #......`),
    ],
  ])("gets a hero past %s", (_name, { grid, from, to }) => {
    expect(travel(grid, from, to)).toBeGreaterThan(0);
  });

  it.each([
    ["a gap too wide", gap(17)],
    ["a cliff too high", cliff(7)],
    ["a crawlway full of spikes", course("..###.. ..###.. a.^^^.b #######")],
  ])("finds no way past %s", (_name, { grid, from, to }) => {
    expect(routeMapOf(grid).canReach(from, to)).toBe(false);
  });

  it("knows that a drop can be one-way", () => {
    const { grid, from, to } = cliff(8);
    expect(routeMapOf(grid).reachableFrom(to)).toContainEqual(expect.objectContaining(from));
    expect(routeMapOf(grid).reachableFrom(from)).not.toContainEqual(expect.objectContaining(to));
  });

  it("gets off the spikes that it starts over, with nowhere to go", () => {
    const { grid, from } = course(`${"....... ".repeat(6)} ...a... ....... ##^^^## #######`);
    const map = routeMapOf(grid);
    const body = createBody(from);
    const pilot = new Pilot();
    for (let step = 0; step < 180; step++)
      stepBody(body, pilot.buttons(map, body, undefined), grid);
    expect(map.places.of(body)).toBeDefined();
  });

  it("arrives unhurt at any speed and stamina, and arrives after any knock-back", () => {
    const { grid, from, to } = OBSTACLES;
    const map = routeMapOf(grid);
    const blow = fc.record({ step: fc.nat(300), vx: fc.integer({ min: -50, max: 50 }) });
    const trip = fc.record({
      speedPercent: fc.constantFrom(100, 115, 150, 250),
      stamina: fc.nat(10_000),
      blow: fc.option(blow, { freq: 2 }),
    });
    const arrives = ({ blow, ...changes }) => {
      const body = createBody(from);
      const pilot = new Pilot();
      alterBody(body, changes);
      for (let step = 0; step < 3000 && map.places.of(body) !== map.places.under(to); step++) {
        if (step === blow?.step) knockBack(body, blow.vx, -50, 12);
        stepBody(body, pilot.buttons(map, body, to), grid);
        if (!blow && body.vy >= 0)
          expect(touchesHazard(grid, body) || fellOut(grid, body)).toBe(false);
      }
      expect(map.places.of(body)).toMatchObject(to);
    };
    fc.assert(fc.property(trip, arrives), { seed: 1, numRuns: 60 });
  });

  it("really gets to every place that it says it can, in any terrain", () => {
    const mark = fc.constantFrom(..."..............##=^");
    const terrain = fc.array(mark, { minLength: 16 * 12, maxLength: 16 * 12 });
    const keepsItsWord = (marks) => {
      const rows = marks.join("").match(/.{16}/g).join(" ");
      const { grid, from } = course(`${rows} ................ a............... ################`);
      for (const place of routeMapOf(grid).reachableFrom(from)) {
        expect(travel(grid, from, place), `${place.column},${place.row}`).toBeDefined();
      }
    };
    fc.assert(fc.property(terrain, keepsItsWord), { seed: 1, numRuns: 8, endOnFailure: true });
  });
});
