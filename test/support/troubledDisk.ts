import { setTimeout as delay } from "node:timers/promises";
import { onTestFinished, vi } from "vitest";
import { nodeDisk } from "../../server/durable/storage.ts";
import { diskError } from "./records.ts";

/** Until the test ends, puts the real disk of this process under the test's control. */
export function troubledDisk() {
  const disk = {
    /** The path of each write begun. */
    writes: [] as string[],
    syncMs: (_path: string) => 0,
    /** Writes wait for this. */
    gate: undefined as Promise<unknown> | undefined,
    /** Which writes the gate holds. */
    isHeld: (_path: string) => true,
    /** Each write, or each to the paths chosen, stores its first bytes and then fails. */
    isFull: false as boolean | ((path: string) => boolean),
    refusedRenames: 0,
    /** Holds every write until `release`. */
    hold() {
      disk.gate = new Promise<void>((resolve) => {
        disk.release = resolve;
      });
    },
    release() {},
  };
  const { open, rename, syncFile, syncFolder } = nodeDisk;
  const slowed = (sync) => (path) => delay(disk.syncMs(path)).then(() => sync(path));
  const spies = [
    vi.spyOn(nodeDisk, "syncFile").mockImplementation(slowed(syncFile)),
    vi.spyOn(nodeDisk, "syncFolder").mockImplementation(slowed(syncFolder)),
    vi.spyOn(nodeDisk, "rename").mockImplementation(async (from, to) => {
      if (disk.refusedRenames-- > 0) throw diskError("EPERM");
      return rename(from, to);
    }),
    vi.spyOn(nodeDisk, "open").mockImplementation(async (path, mode) => {
      const file = await open(path, mode);
      const wait = slowed(() => disk.isHeld(path) && disk.gate);
      return {
        ...file,
        async write(bytes, position) {
          disk.writes.push(path);
          await wait(path);
          const { isFull } = disk;
          if (!(typeof isFull === "function" ? isFull(path) : isFull))
            return file.write(bytes, position);
          await file.write(bytes.subarray(0, 40), position);
          throw diskError("ENOSPC");
        },
      };
    }),
  ];
  onTestFinished(() => {
    for (const spy of spies) spy.mockRestore();
  });
  return disk;
}
