import fc from "fast-check";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Admission } from "../../../server/load/admission.ts";
import { Allowance, spend } from "../../../server/load/allowance.ts";

const SAMPLE_MS = 250;

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

function settledAt(usage) {
  const admission = new Admission({ maxLoad: 0.8, maxRooms: 5000 }, () => usage);
  vi.advanceTimersByTime(20 * SAMPLE_MS);
  const arrive = (gameId, standing = "newcomer") =>
    admission.admit({ gameId, player: "p", standing });
  return { admission, arrive };
}

test.each([
  [0.5, 1000, ["returning", "friend", "newcomer"]],
  [0.85, 1000, ["returning", "friend"]],
  [1, 1000, ["returning"]],
  [1, 20, ["returning", "friend", "newcomer"]],
])("at a load of %d with %d players, %j get in", (load, players, welcome) => {
  const { admission, arrive } = settledAt({ load, players, rooms: players / 4 });
  const standings = ["returning", "friend", "newcomer"];
  expect(standings.filter((standing) => !arrive(standing, standing))).toEqual(welcome);
  expect(admission.report().isFull).toBe(!welcome.includes("newcomer"));
});

test("seats that nobody has taken yet keep nobody out", () => {
  const { arrive } = settledAt({ load: 1, players: 0, rooms: 300 });
  expect(arrive("first")).toBeUndefined();
});

test("a party that stops asking loses its place", () => {
  const { arrive } = settledAt({ load: 1, players: 1000, rooms: 250 });
  expect([arrive("gone").position, arrive("patient").position]).toEqual([1, 2]);
  for (let second = 0; second < 6; second++) {
    vi.advanceTimersByTime(1000);
    arrive("patient");
  }
  expect(arrive("patient").position).toBe(1);
});

test("whatever a player costs, a crowd fills the server and does not overload it", () => {
  const crowd = fc.property(fc.integer({ min: 600, max: 5000 }), (coreHolds) => {
    const usage = { load: 0, players: 0, rooms: 0 };
    const { admission, arrive } = settledAt(usage);
    const waiting = new Set(Array.from({ length: coreHolds / 2 }, (_, index) => `game ${index}`));
    for (let sample = 0; sample < 60; sample++) {
      for (const gameId of waiting) if (!arrive(gameId) && waiting.delete(gameId)) usage.rooms++;
      usage.players = 4 * usage.rooms;
      usage.load = Math.min(1, usage.players / coreHolds);
      vi.advanceTimersByTime(SAMPLE_MS);
    }
    admission.close();
    expect(usage.load).toBeGreaterThan(0.75);
    expect(usage.load).toBeLessThan(0.95);
  });
  fc.assert(crowd, { seed: 1, numRuns: 15 });
});

test("an allowance gives no more than its store and its rate, and one cost beyond", () => {
  const requests = fc.array(fc.record({ afterMs: fc.nat(500), cost: fc.nat(300) }));
  const bounded = fc.property(requests, (list) => {
    const allowance = new Allowance(100, 50);
    let [taken, passedMs] = [0, 0];
    for (const { afterMs, cost } of list) {
      vi.advanceTimersByTime(afterMs);
      passedMs += afterMs;
      if (!spend(cost, allowance)) continue;
      expect(taken).toBeLessThanOrEqual(100 + (50 * passedMs) / 1000 + 1e-6);
      taken += cost;
    }
    vi.advanceTimersByTime(Math.ceil(allowance.waitMs) + 1);
    expect(spend(1, allowance)).toBe(true);
  });
  fc.assert(bounded, { seed: 1 });
});
