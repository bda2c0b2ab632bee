import { describe, expect, it } from "vitest";
import { brokenPromises, judge, noFindings } from "../../../server/cli/crashtest/judge.ts";

/** The last two changes were shown under a warning, and the kill took them. */
const honest = {
  sightings: [0, 1, 2, 3, 4].map((taken) => ({ progress: { taken }, isSaved: taken <= 2 })),
  acknowledged: [{ askedAtMs: 800, progress: { taken: 1 } }],
  keepsakes: 98,
  cameBack: {
    progress: { taken: 2 },
    keepsakes: 98,
    manualSaves: [{ savedAt: 805 }],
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
  it("passes a server that kept its promises, and counts what no promise covered", () => {
    expect(findingsIf({})).toMatchObject({ progressLost: 0, progressSeenUnsaved: 2 });
    expect(brokenPromises(findingsIf({}))).toEqual([]);
  });

  it("finds no loss when more comes back than the bots had time to see", () => {
    expect(findingsIf({ progress: { taken: 5 } }).progressLost).toBe(0);
  });

  it.each([
    ["an item too many", { keepsakes: 99 }, /duplicated: 1/],
    ["two items too few", { keepsakes: 96 }, /Items were lost: 2/],
    ["one change too few", { progress: { taken: 1 } }, /were shown was lost: 1/],
    ["less than a save held", { progress: { taken: 0 } }, /saves were lost: 1/],
    ["nothing at all", { progress: {} }, /saves were lost: 1/],
    ["only an older save", { manualSaves: [{ savedAt: 799 }] }, /saves were lost/],
    ["its players too late", { resumeMs: 2001 }, /took 2001 ms/],
  ])("fails a server that once brings back %s", (_name, change, complaint) => {
    expect(brokenPromises(findingsIf({}, change, {})).join(" ")).toMatch(complaint);
  });

  it("does not let a duplicate make up for a loss", () => {
    const findings = findingsIf({ keepsakes: 99 }, { keepsakes: 97 });
    expect(findings).toMatchObject({ itemsDuplicated: 1, itemsLost: 1 });
  });
});
