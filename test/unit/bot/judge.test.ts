import { describe, expect, it } from "vitest";
import { brokenPromises, judge, noFindings } from "../../../server/cli/crashtest/judge.ts";

/** A kill at 2,000 ms, which took the last 200 ms of progress with it. */
const honest = {
  sightings: [0, 700, 1400, 1800, 1950].map((atMs, taken) => ({ atMs, progress: { taken } })),
  acknowledged: [{ by: "Bot 1", askedAtMs: 800, progress: { taken: 1 } }],
  keepsakes: 98,
  killedAtMs: 2000,
  cameBack: {
    progress: { taken: 2 },
    keepsakes: 98,
    manualSaves: [{ by: "Bot 1", savedAt: 805 }],
    resumeMs: 400,
  },
};

function findingsIf(...changes) {
  const findings = noFindings();
  for (const change of changes) {
    judge(findings, { ...honest, cameBack: { ...honest.cameBack, ...change } });
  }
  return findings;
}

describe("the crash test's judge", () => {
  it("passes a server that kept its promises, and measures what it lost", () => {
    expect(findingsIf({})).toMatchObject({ worstProgressLossMs: 200, progressLost: 2 });
    expect(brokenPromises(findingsIf({}))).toEqual([]);
  });

  it("finds no loss when more comes back than the bots had time to see", () => {
    expect(findingsIf({ progress: { taken: 5 } }).worstProgressLossMs).toBe(0);
  });

  it.each([
    ["an item too many", { keepsakes: 99 }, /duplicated: 1/],
    ["two items too few", { keepsakes: 96 }, /Items were lost: 2/],
    ["old progress", { progress: { taken: 1 } }, /600 ms of progress/],
    ["less than a save held", { progress: { taken: 0 } }, /saves were lost: 1/],
    ["nothing at all", { progress: {} }, /saves were lost: 1/],
    ["only an older save", { manualSaves: [{ by: "Bot 1", savedAt: 799 }] }, /saves were lost/],
    ["only another's save", { manualSaves: [{ by: "Bot 2", savedAt: 900 }] }, /saves were lost/],
    ["its players too late", { resumeMs: 2001 }, /took 2001 ms/],
  ])("fails a server that once brings back %s", (_name, change, complaint) => {
    expect(brokenPromises(findingsIf({}, change, {})).join(" ")).toMatch(complaint);
  });

  it("does not let a duplicate make up for a loss", () => {
    const findings = findingsIf({ keepsakes: 99 }, { keepsakes: 97 });
    expect(findings).toMatchObject({ itemsDuplicated: 1, itemsLost: 1 });
  });
});
