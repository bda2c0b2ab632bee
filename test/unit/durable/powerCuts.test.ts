import { tsImport } from "tsx/esm/api";
import { expect, test, vi } from "vitest";

// Loaded past vitest's module wrappers, which make it several times slower.
const { FAULTS, Simulation } = await tsImport("./simulation.ts", import.meta.url);

/** POWER_CUT_SEEDS=7 replays one seed, and POWER_CUT_SEEDS=1-2000 searches further. */
const [first, last = first] = (process.env.POWER_CUT_SEEDS ?? "1-24").split("-").map(Number);

/** On a clock of its own, so that a seed always gives the same run. */
async function lived(seed, without?) {
  const simulation = new Simulation(seed, without);
  let isOver = false;
  vi.useFakeTimers({ now: 1_800_000_000_000 });
  void simulation.live().finally(() => {
    isOver = true;
  });
  while (!isOver) await vi.advanceTimersByTimeAsync(100);
  vi.useRealTimers();
  return simulation;
}

async function simulate(from, to, without?) {
  const found = { cuts: 0, failure: undefined, operations: new Set(), seen: new Set() };
  for (let seed = from; seed <= to && !found.failure; seed++) {
    const simulation = await lived(seed, without);
    found.failure = await simulation.verdict();
    found.cuts += simulation.cuts.length;
    for (const thing of simulation.seen) found.seen.add(thing);
    for (const { during } of simulation.cuts) found.operations.add(during);
  }
  return found;
}

test("after a power cut at any step, each game is whole and holds all that anyone was told", async () => {
  const { cuts, failure, operations, seen } = await simulate(first, last);
  expect(failure).toBeUndefined();
  if (process.env.POWER_CUT_SEEDS) return console.info(`${cuts} power cuts`);
  expect(cuts).toBeGreaterThanOrEqual(10_000);
  const events = ["a batch of every game", "a journal cut back", "a pruned history"];
  const writes = ["commit", "autosave", "door"].map((kind) => `a written ${kind}`);
  expect(seen).toEqual(new Set([...FAULTS, ...events, ...writes]));
  expect([...operations].sort().join(" ")).toBe(
    "attachment checkpoint create delete entry import play purge recovery replace restore start stop undelete",
  );
}, 3_600_000);

test.each([
  "gate",
  "write in the journal",
  "write of a record",
  "syncFolder in the journal",
  "syncFolder of a record",
  "syncFile in the journal",
  "syncFile of a record",
])(
  "the checker fails, naming a seed, without the %s",
  async (without) => {
    const { failure } = await simulate(1, 80, without);
    expect(failure).toMatch(/^seed \d+, \w+, before /);
  },
  600_000,
);

test("a seed gives the same run every time", async () => {
  const stepsOf = ({ cuts }) => cuts.map(({ during, step }) => `${during} ${step}`);
  expect(stepsOf(await lived(5))).toEqual(stepsOf(await lived(5)));
});
