import fs from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { tempFolder } from "../../support/tempFolder.ts";

// The simulated disk takes these promises of the real one on trust.
test("the real disk opens files for synced writes, and syncs files and folders when asked", async () => {
  const [open, fsync] = [vi.spyOn(fs, "open"), vi.spyOn(fs, "fsync")];
  const { nodeDisk } = await import("../../../server/durable/files/disk.ts");
  const folder = tempFolder();
  const path = join(folder, "file");
  for (const mode of ["new", "existing"]) await (await nodeDisk.open(path, mode)).close();
  const { O_DSYNC } = fs.constants;
  const flags = open.mock.calls.filter(([opened]) => opened === path).map(([, it]) => it & O_DSYNC);
  expect(flags).toEqual([O_DSYNC, O_DSYNC]);
  await nodeDisk.syncFile(path);
  await nodeDisk.syncFolder(folder);
  expect(fsync).toHaveBeenCalledTimes(2);
});
