import fc from "fast-check";
import { expect, test } from "vitest";
import { retained } from "../../../server/durable/store/retention.ts";
import { record, sequencesOf } from "../../support/records.ts";

const HOUR_MS = 3_600_000;
const range = (from, to) => Array.from({ length: to - from + 1 }, (_, index) => from + index);
const doors = (from, to, savedAtOf = (_sequence) => 0) =>
  range(from, to).map((sequence) => record(sequence, "door", { savedAt: savedAtOf(sequence) }));
const keptOf = (...oldestFirst) => sequencesOf(retained(oldestFirst.flat().reverse())).reverse();

test("the last 20 are kept, and no number of them pushes out a manual save", () => {
  const manual = ["ann", "bo", "ann"].map((by, index) => record(index + 1, "manual", { by }));
  expect(keptOf(manual, doors(4, 500))).toEqual([1, 2, 3, ...range(481, 500)]);
});

test("a player's manual saves push out only their own, and never a pinned one", () => {
  const first = [
    record(1, "manual", { by: "bo" }),
    record(2, "manual", { by: "ann", pinned: true }),
  ];
  const anns = range(3, 100).map((sequence) => record(sequence, "manual", { by: "ann" }));
  expect(keptOf(first, anns, doors(101, 120))).toEqual([1, 2, ...range(91, 120)]);
});

test("ten days of play keep one an hour for 24 hours, and one a day for 7 days", () => {
  const everyHalfHour = doors(0, 479, (sequence) => (sequence * HOUR_MS) / 2);
  const daily = range(4, 9).map((day) => day * 48 - 1);
  const hourly = range(216, 229).map((hour) => hour * 2 + 1);
  expect(keptOf(everyHalfHour)).toEqual([...daily, ...hourly, ...range(460, 479)]);
});

test("coming back after a year costs a game none of its hours", () => {
  const played = doors(1, 5, (sequence) => sequence * HOUR_MS);
  const later = doors(6, 40, () => 9000 * HOUR_MS);
  expect(keptOf(played, later)).toEqual([...range(1, 5), ...range(21, 40)]);
});

test("undo records push no checkpoint out, and no clock expires them", () => {
  const undos = range(21, 45).map((sequence) => record(sequence, "undo"));
  const yearsLater = doors(46, 46, () => 20_000 * HOUR_MS);
  expect(keptOf(doors(1, 20), undos, yearsLater)).toEqual(range(2, 46));
});

test("no number of loads, returns or repairs pushes out the undo of a restart", () => {
  const undos = (from, undoes) =>
    range(from, from + 59).map((at) => record(at, "undo", { undoes }));
  const restart = record(1, "undo", { undoes: "restart" });
  expect(
    keptOf([restart], undos(101, "return"), undos(201, "restore"), undos(301, "repair")),
  ).toEqual([1, ...range(151, 160), ...range(211, 260), ...range(311, 360)]);
});

test("pruning after every checkpoint leaves the history that pruning once at the end does", () => {
  const step = fc.record({
    kind: fc.constantFrom("door", "merged", "manual", "undo"),
    by: fc.constantFrom("ann", "bo"),
    hours: fc.constantFrom(0, 0, 0, 0.4, 3, 30, 400),
  });
  const property = fc.property(fc.array(step, { maxLength: 150, size: "max" }), (steps) => {
    const all = [];
    let pruned = [];
    for (const { kind, by, hours } of steps) {
      const last = all[0]?.header;
      const joins = kind === "merged" && last?.kind === kind;
      const savedAt = (last?.savedAt ?? 0) + (joins ? 4000 : hours * HOUR_MS);
      const replaces = joins ? last.sequence : undefined;
      all.unshift(record(all.length + 1, kind, { by, savedAt, replaces }));
      pruned = retained([all[0], ...pruned]);
      expect(pruned[0]).toBe(all[0]);
    }
    expect(sequencesOf(pruned)).toEqual(sequencesOf(retained(all)));
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});
