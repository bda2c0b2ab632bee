import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { z } from "zod";
import { emptyDocument, Saves } from "../../../server/durable/storage.ts";
import { claim, record } from "../../support/records.ts";
import { filesIn, outcomeOf } from "../../support/serverRequests.ts";
import { troubledDisk } from "../../support/troubledDisk.ts";
import { earn, purse, purseSaves } from "./purse.ts";

const RECORD_FILES = ["autosave-a.json", "autosave-b.json", "checkpoints.jsonl"];

/** Checkpoints with 0, 1 and 2 gold, then an autosave with 4, which is kept twice. */
async function played() {
  const game = await purseSaves();
  const save = await game.saves.open("slot");
  for (const gold of [1, 2]) await earn(save, gold).checkpoint("door");
  await earn(save, 3).flush();
  await earn(save, 4).close();
  const rot = (name, gold) => {
    const text = readFileSync(game.file(name), "utf8").replace(`"gold":${gold}`, '"gold":9');
    writeFileSync(game.file(name), text);
    return text;
  };
  const setAside = () =>
    readdirSync(game.file(""))
      .filter((name) => name.endsWith(".damaged"))
      .map((name) => readFileSync(game.file(name), "utf8"));
  return { ...game, rot, setAside };
}

test.each([
  ["one copy of the autosave", "autosave-a.json", 4, 4, 3],
  ["the other", "autosave-b.json", 4, 4, 3],
  ["a checkpoint in mid history", "checkpoints.jsonl", 1, 4, 2],
])("when %s rots, it is set aside and the last good one loads", async (_, name, at, gold, left) => {
  const { saves, folder, rot, setAside, kinds } = await played();
  const rotten = rot(name, at);
  const before = filesIn(folder);
  expect((await saves.describe("slot")).status).toBe("recovered");
  expect((await saves.verify()).problems).toMatchObject([{ id: "slot" }]);
  expect(filesIn(folder)).toEqual(before);

  const save = await saves.open("slot");
  expect([save.live.world.gold, save.damage]).toEqual([gold, [expect.stringContaining(name)]]);
  await save.close();
  expect(setAside()).toEqual([rotten]);
  expect([(await saves.describe("slot")).status, (await kinds()).length]).toEqual(["ok", left]);
});

test.each(RECORD_FILES)("a game whose %s is gone opens from its other files", async (name) => {
  const { saves, file, goldOnDisk } = await played();
  rmSync(file(name));
  await earn(await saves.open("slot"), 50).close();
  expect([await goldOnDisk(), (await saves.describe("slot")).status]).toEqual([50, "ok"]);
  await saves.restore("slot", "latest");
});

test("retries on a bad disk set the same damage aside only once", async () => {
  const disk = troubledDisk();
  const { saves, rot, setAside } = await played();
  rot("autosave-b.json", 4);
  const writer = await saves.store.acquire("slot", claim());
  disk.syncMs = (path) => {
    disk.isFull = path.endsWith("json.tmp");
    return 2;
  };
  for (const sequence of [8, 9]) await expect(writer.write(record(sequence))).rejects.toThrow();
  await writer.release();
  expect(setAside()).toHaveLength(1);
});

test.each([
  ["nothing", () => ""],
  ["null", () => "null"],
  ["{}", () => "{}"],
  ["half a record", (text) => text.slice(0, 60)],
])("a save whose files hold %s is refused by name and never overwritten", async (_, damage) => {
  const { saves, file, folder, goldOnDisk } = await played();
  await saves.create({ id: "other" });
  for (const name of RECORD_FILES)
    writeFileSync(file(name), damage(readFileSync(file(name), "utf8")));
  const before = filesIn(folder);
  await expect(saves.open("slot")).rejects.toThrow(/^Save slot is damaged: checkpoints.jsonl/);
  expect(await outcomeOf(saves.replace("slot", emptyDocument()))).toBe("damaged");
  expect(await outcomeOf(saves.create({ id: "slot" }))).toBe("exists");
  await saves.ensure("slot");
  const writer = await saves.store.acquire("slot", claim());
  expect(await outcomeOf(writer.write(record(9, "door")).finally(() => writer.release()))).toBe(
    "damaged",
  );
  expect((await saves.list()).map(({ status }) => status)).toEqual(["ok", "damaged"]);
  expect([await goldOnDisk("other"), filesIn(folder)]).toEqual([0, before]);
});

test.each([
  ["{", "damaged"],
  ["null", "invalid"],
  ['{"world":{},"characters":{"ann":5}}', "invalid"],
])("a record that holds %s under a good checksum is refused by name", async (json, code) => {
  const { saves } = await purseSaves();
  await saves.store.create("odd", {
    records: [{ ...record(1, "start"), document: Buffer.from(json) }],
  });
  const message = expect.stringMatching(/save odd/i);
  await expect(saves.open("odd")).rejects.toMatchObject({ code, message });
  expect(await saves.store.holderOf("odd")).toBeUndefined();
});

const laterVersion = ({ store }, migration) =>
  new Saves({ store, definition: purse({ format: 2, migrations: { 1: migration } }) });

test("a newer format is refused untouched, even if it needs mending", async () => {
  const { saves, folder, rot } = await played();
  const later = laterVersion(saves, ({ world }) => ({
    world: { gold: world.gold * 100 },
    characters: {},
  }));
  await (await later.open("slot")).close();
  expect((await later.read("slot")).document.world.gold).toBe(400);
  expect((await later.read("slot", 2)).document.world.gold).toBe(100);

  rot("checkpoints.jsonl", 1);
  const before = filesIn(folder);
  await expect(saves.open("slot")).rejects.toThrow("has format 2, and this version reads up to 1");
  expect(await outcomeOf(saves.restore("slot", 1))).toBe("newer-format");
  expect(await outcomeOf(saves.replace("slot", emptyDocument()))).toBe("newer-format");
  expect([(await saves.describe("slot")).isNewerFormat, filesIn(folder)]).toEqual([true, before]);
});

test("a migration that throws leaves the save as it was", async () => {
  const { saves, folder } = await played();
  const before = filesIn(folder);
  const later = laterVersion(saves, () => JSON.parse("{"));
  await expect(later.open("slot")).rejects.toThrow("Save slot cannot be migrated from format 1");
  expect(filesIn(folder)).toEqual(before);
});

test("a damaged attachment is refused, and set aside when it is written anew", async () => {
  const { saves, file, setAside } = await played();
  const attachments = saves.attachments(z.int());
  writeFileSync(file("attachment.json"), "null");
  expect(await outcomeOf(attachments.update("slot", () => 1))).toBe("damaged");
  await attachments.write("slot", 2);
  expect([await attachments.read("slot"), setAside()]).toEqual([2, ["null"]]);
});
