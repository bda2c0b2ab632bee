import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, rmdirSync, rmSync, statfsSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { TestContext } from "vitest";

/**
 * A real file system of this size, until the test ends. Where the test cannot mount one, it is
 * skipped with the reason.
 */
export function smallDisk(
  { skip, onTestFinished }: Pick<TestContext, "skip" | "onTestFinished">,
  megabytes: number,
) {
  const path = mkdtempSync(join(tmpdir(), "ascent-disk-"));
  onTestFinished(() => rmdirSync(path));
  const { status } = spawnSync("mount", ["-t", "tmpfs", "-o", `size=${megabytes}m`, "tmpfs", path]);
  skip(status !== 0, "only root on Linux can mount a small file system");
  onTestFinished(() => void execFileSync("umount", ["--lazy", path]));

  const filler = join(path, "filler");
  const free = () => rmSync(filler, { force: true });
  return {
    path,
    /** Takes all the space that is left, but for so many bytes. */
    fill(leftBytes = 0) {
      free();
      const { bavail, bsize } = statfsSync(path);
      writeFileSync(filler, Buffer.alloc(Math.max(0, bavail * bsize - leftBytes)));
    },
    /** Gives back what `fill` took. */
    free,
  };
}
