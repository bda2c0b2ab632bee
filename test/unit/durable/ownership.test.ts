import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { z } from "zod";
import { openFileStore } from "../../../server/durable/storage.ts";
import { sequencesOf } from "../../support/records.ts";
import { tempFolder } from "../../support/tempFolder.ts";
import { purseSaves } from "./purse.ts";

test("a folder is held by its process while that runs or is frozen, and is free once it is killed", async () => {
  const folder = tempFolder();
  const script = join(import.meta.dirname, "folderOwner.ts");
  const owner = spawn(process.execPath, ["--import", "tsx", script, folder]);
  onTestFinished(() => void owner.kill("SIGKILL"));
  await once(owner.stdout, "data");
  const message = `The saves folder ${folder} is in use by another process (pid ${owner.pid}).`;
  await expect(openFileStore(folder)).rejects.toMatchObject({ code: "held", message });

  owner.kill("SIGSTOP");
  await expect(openFileStore(folder)).rejects.toMatchObject({ code: "held" });
  expect(await (await openFileStore(folder, { readOnly: true })).ids("present")).toEqual(["game"]);

  owner.kill("SIGKILL");
  await once(owner, "close");
  const store = await openFileStore(folder);
  expect(sequencesOf((await store.read("game", "none")).records)).toEqual([2, 1]);
  await store.close();
});

test("one process cannot open a folder twice, nor give it up while a game is being written", async () => {
  const { saves, folder } = await purseSaves();
  const save = await saves.open("slot");
  await expect(openFileStore(folder)).rejects.toMatchObject({ code: "held" });
  await saves.store.close();
  await expect(openFileStore(folder)).rejects.toMatchObject({ code: "held" });
  await save.close();
  await (await openFileStore(folder)).close();
});

test.each([
  ["is a file", "saves", "saves"],
  ["lies under a file", "saves", "saves/deeper"],
  ["has a file in place of its games", "games", ""],
])("a saves path that %s is refused with its cause", async (_, file, path) => {
  const folder = tempFolder();
  writeFileSync(join(folder, file), "mine");
  await expect(openFileStore(join(folder, path))).rejects.toMatchObject({
    code: "unusable",
    message: expect.stringContaining(`${join(folder, path)} cannot be used: ENOTDIR`),
  });
});

test("reading a folder that is not there is refused, and creates nothing", async () => {
  const folder = join(tempFolder(), "typo");
  await expect(openFileStore(folder, { readOnly: true })).rejects.toThrow("ENOENT");
  expect(existsSync(folder)).toBe(false);
});

test("nobody but the host's user can read a save", async () => {
  const { saves, folder } = await purseSaves();
  await saves.entries(z.int()).write("key", 1);
  const modes = readdirSync(folder, { recursive: true }).map(
    (path) => statSync(join(folder, path)).mode & 0o777,
  );
  expect(new Set(modes)).toEqual(new Set([0o600, 0o700]));
});
