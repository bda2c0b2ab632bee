import { expect, test, vi } from "vitest";
import { Blows } from "../../../client/scene/actors/blows.ts";
import { ANNOUNCE_MS } from "../../../client/scene/moment.ts";

// Both need a browser as soon as they are loaded.
vi.mock("../../../client/audio/index.ts", () => ({}));
vi.mock("phaser", () => ({}));

/** Five seconds of frames, with a blow of 7 every 50 ms. The last one kills. */
function underSteadyFire() {
  const blows = new Blows();
  return Array.from({ length: 501 }, (_, frame) => {
    const timeMs = frame * 10;
    if (frame % 5 === 0) blows.take(7, timeMs);
    return { timeMs, white: blows.isFlashing(timeMs), ...blows.nextNumber(timeMs, frame === 500) };
  });
}

test("a lone blow flashes and shows its number at once, over the creature's head", () => {
  const blows = new Blows();
  for (const timeMs of [0, 1000]) {
    blows.take(12, timeMs);
    expect(blows.isFlashing(timeMs)).toBe(true);
    expect(blows.nextNumber(timeMs, false)).toEqual({ damage: 12, offsetX: 0 });
  }
});

test("a boss under steady fire keeps its own colours most of the time", () => {
  const frames = underSteadyFire();
  const whiteShare = frames.filter(({ white }) => white).length / frames.length;
  expect(whiteShare).toBeGreaterThan(0.1);
  expect(whiteShare).toBeLessThan(0.25);
});

test("its numbers add up to the damage taken, and no two are shown in one place", () => {
  const numbers = underSteadyFire().filter(({ damage }) => damage);
  expect(numbers.reduce((sum, { damage }) => sum + damage, 0)).toBe(101 * 7);
  for (const number of numbers) {
    const inItsPlace = numbers.filter(
      ({ timeMs, offsetX }) =>
        offsetX === number.offsetX &&
        timeMs <= number.timeMs &&
        timeMs > number.timeMs - ANNOUNCE_MS,
    );
    expect(inItsPlace).toEqual([number]);
  }
});
