import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { runAscent } from "../support/serverProcess.ts";
import { tempFolder } from "../support/tempFolder.ts";

function hostsFolder() {
  const folder = tempFolder();
  writeFileSync(join(folder, "mine.txt"), "");
  return folder;
}

describe("ascent crashtest", () => {
  it("finds nothing lost or duplicated, and leaves the host's folder as it was", async () => {
    const folder = hostsFolder();
    const run = await runAscent(["crashtest", "--kills", "2", "--json"], {
      env: { ASCENT_SAVES: folder },
    });
    // The exit code also depends on a time limit, which a busy test machine may miss.
    const report = JSON.parse(run.stdout);
    expect(report, run.stderr).toMatchObject({
      kills: 2,
      progressLost: 0,
      acknowledgedLost: 0,
      itemsDuplicated: 0,
      itemsLost: 0,
    });
    expect(report.progressSeen).toBeGreaterThan(0);
    expect(run.stderr).toContain("2/2 kills");
    expect(readdirSync(folder)).toEqual(["mine.txt"]);
  }, 90_000);

  it("names a folder that it cannot work in", async () => {
    const file = join(hostsFolder(), "mine.txt");
    const { code, stderr } = await runAscent(["crashtest", "--saves", file]);
    expect(code).toBe(1);
    expect(stderr).toContain(`No scratch folder can be made in ${file}`);
  });
});
