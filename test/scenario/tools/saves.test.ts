import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, it, vi } from "vitest";
import { SaveEngine } from "../../../server/durable/engine/saveEngine.ts";
import { openFileStore } from "../../../server/durable/index.ts";
import { runTool } from "../../support/runTool.ts";
import { tempFolder } from "../../support/tempFolder.ts";
import { toolsContract } from "../../support/toolsContract.ts";

// Each test starts several processes, one after another.
vi.setConfig({ testTimeout: 180_000 });

toolsContract(() => {
  const folder = tempFolder();
  return { where: ["--saves", folder], open: () => openFileStore(folder) };
});

it("shows any other game's save as it is, and says what is wrong with a request", async () => {
  const [folder, mistyped] = [tempFolder(), join(tempFolder(), "savse")];
  const saves = new SaveEngine({ store: await openFileStore(folder) });
  const document = { pond: { fish: Array(25).fill(7), bait: { worms: 3 } } };
  await saves.createSave("pond", { format: 1, document });
  await saves.close();

  const [shown, ...refusals] = await Promise.all([
    runTool("show", "pond", "--saves", folder),
    runTool("show", "lake", "--saves", folder),
    runTool("restore", "pond", "99", "--saves", folder),
    runTool("restore", "pond", "1", "--saves", mistyped),
  ]);
  expect(shown.stdout).toContain(
    `pond:\n  fish: [${"7, ".repeat(20)}… 5 more]\n  bait: { worms: 3 }\n`,
  );
  expect(refusals).toMatchObject([
    { code: 1, stderr: 'error: There is no save "lake".\n' },
    { code: 1, stderr: "error: Save pond has no checkpoint 99.\n" },
    { code: 1, stderr: expect.stringContaining("savse cannot be used") },
  ]);
  expect(existsSync(mistyped)).toBe(false);
});
