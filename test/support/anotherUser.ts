import { spawnSync } from "node:child_process";
import type { TestContext } from "vitest";
import { ROOT } from "./serverProcess.ts";

const NOBODY = 65_534;

/**
 * Options for `ServerProcess.start` and `runAscent` under which file permissions bind, as they do
 * not for root. Where the test cannot change user, it is skipped with the reason.
 */
export function anotherUser({ skip }: Pick<TestContext, "skip">) {
  skip(process.getuid?.() !== 0, "only root can run a server as another user");
  const reading = ["-e", "fs.readdirSync(process.argv[1])", ROOT];
  const { status } = spawnSync(process.execPath, reading, { uid: NOBODY, gid: NOBODY });
  skip(status !== 0, "another user cannot run this Node, or read this checkout");
  return { uid: NOBODY };
}
