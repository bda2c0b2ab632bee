import { tsImport } from "tsx/esm/api";
import { expect, test } from "vitest";

// Loaded past vitest's module wrappers, which make it several times slower.
const { FAULTS, Simulation } = await tsImport("./simulation.ts", import.meta.url);

/** POWER_CUT_SEEDS=7 replays one seed, and POWER_CUT_SEEDS=1-2000 searches further. */
const [first, last = first] = (process.env.POWER_CUT_SEEDS ?? "1-48").split("-").map(Number);
const BATCH = 16;

async function simulate(from, to, without?) {
  const found = { cuts: 0, failures: [], operations: new Set(), faults: new Set() };
  for (let start = from; start <= to && found.failures.length === 0; start += BATCH) {
    const length = Math.min(BATCH, to - start + 1);
    const runs = Array.from({ length }, (_, index) => new Simulation(start + index, without));
    found.failures = (await Promise.all(runs.map((run) => run.run()))).filter(Boolean);
    for (const { cuts, faults, hasPruned } of runs) {
      if (hasPruned) found.operations.add("prune");
      found.cuts += cuts.length;
      for (const fault of faults) found.faults.add(fault);
      for (const { during } of cuts) found.operations.add(during);
    }
  }
  return found;
}

test("after a power cut at any step, a game is whole and holds all that was acknowledged", async () => {
  const { cuts, failures, operations, faults } = await simulate(first, last);
  expect(failures).toEqual([]);
  if (process.env.POWER_CUT_SEEDS) return console.info(`${cuts} power cuts`);
  expect(cuts).toBeGreaterThanOrEqual(10_000);
  expect(faults).toEqual(new Set(FAULTS));
  expect([...operations].sort().join(" ")).toBe(
    "attachment checkpoint commit create delete entry import prune purge replace restore start undelete",
  );
}, 3_600_000);

test.each(["write", "syncFolder", "syncFile"])(
  "the checker fails, naming a seed, once the sync in %s is taken out",
  async (without) => {
    const { failures } = await simulate(1, 48, without);
    expect(failures[0]).toMatch(/^seed \d+, \w+, before /);
  },
);

test("a seed gives the same run every time", async () => {
  const runs = [new Simulation(5), new Simulation(5)];
  await Promise.all(runs.map((run) => run.run()));
  const [one, other] = runs.map(({ cuts }) => cuts.map(({ during, step }) => `${during} ${step}`));
  expect(one).toEqual(other);
});
