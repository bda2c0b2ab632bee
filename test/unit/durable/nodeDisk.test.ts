import { execFileSync } from "node:child_process";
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

test("where O_DSYNC does not reach the drive, as on macOS, every write is followed by an fsync", async () => {
  const fsync = vi.spyOn(fs, "fsync").mockClear();
  const platform = vi.spyOn(process, "platform", "get").mockReturnValue("darwin");
  vi.resetModules();
  const { nodeDisk } = await import("../../../server/durable/files/disk.ts");
  platform.mockRestore();
  const file = await nodeDisk.open(join(tempFolder(), "file"), "new");
  await file.write(Buffer.from("saved"), 0).finally(() => file.close());
  expect(fsync).toHaveBeenCalledOnce();
});

test("a folder is locked on Alpine, for which the lock's own loader finds no build", async () => {
  const script = `
    const exists = fs.existsSync;
    fs.existsSync = (path) => path === "/etc/alpine-release" || exists(path);
    const { nodeDisk } = await import("./server/durable/files/disk.ts");
    const locks = [await nodeDisk.lock(process.argv[1]), await nodeDisk.lock(process.argv[1])];
    console.log(locks.map(Boolean).join());`;
  const flags = ["--import", "tsx", "--input-type", "module", "-e", script];
  const output = execFileSync(process.execPath, [...flags, join(tempFolder(), "lock")]);
  expect(String(output)).toBe("true,false\n");
});
