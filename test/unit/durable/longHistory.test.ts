import { appendFileSync, readdirSync, readFileSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { defineSave, nodeDisk, openFileStore, Saves } from "../../../server/durable/index.ts";
import { tempFolder } from "../../support/tempFolder.ts";

const definition = defineSave({
  format: 1,
  sections: [],
  createWorld: () => ({}),
  createCharacter: () => ({}),
});

async function withLongHistory(disk = {}) {
  const folder = tempFolder();
  const historyReads = [];
  const read = (path, range) => {
    if (path.endsWith("checkpoints.jsonl") && !range) historyReads.push(path);
    return nodeDisk.read(path, range);
  };
  const store = await openFileStore(folder, { disk: { ...nodeDisk, read, ...disk } });
  const saves = new Saves({ store, definition });
  const document = { world: { ballast: "x".repeat(300_000) }, characters: {} };
  await saves.create({ id: "long", document });
  const save = await saves.open("long");
  onTestFinished(async () => {
    save.abandon();
    await save.released;
    await saves.close();
  });
  for (let count = 0; count < 4; count++) await save.checkpoint("door");
  return { saves, save, historyReads, file: (name) => join(folder, "games", "long", name) };
}

test("a long history is read once to open its game, and once for any number of listings", async () => {
  const { saves, historyReads } = await withLongHistory();
  expect(historyReads).toHaveLength(1);
  const first = await saves.history("long");
  expect(first).toHaveLength(5);
  expect(await saves.history("long")).toEqual(first);
  expect(await saves.describe("long")).toMatchObject({ status: "ok", newest: first[0] });
  expect(historyReads).toHaveLength(2);
});

test("a listing shows the autosave and the checkpoint written since the last one", async () => {
  const { saves, save, historyReads } = await withLongHistory();
  await saves.describe("long");
  historyReads.length = 0;
  save.live.admit("ann");
  const autosave = await save.flush();
  expect((await saves.describe("long")).newest).toMatchObject({
    kind: "autosave",
    commit: autosave.commit,
  });
  const checkpoint = await save.checkpoint("shrine");
  expect((await saves.history("long"))[0]).toEqual(checkpoint);
  expect(historyReads).toEqual([]);
});

test("the remembered history is the one on disk, through merging and pruning", async () => {
  const { saves, save } = await withLongHistory();
  for (let count = 0; count < 50; count++) {
    await saves.describe("long");
    save.live.admit(`member ${count}`);
    await save.checkpoint("door", { merge: count % 5 < 2 });
    const { records } = await saves.store.read("long", "all");
    expect(await saves.history("long")).toEqual(records.map(({ header }) => header));
    const { header, document: json } = records[count % records.length];
    const { document } = await saves.read("long", header.sequence);
    expect(Object.keys(document.characters)).toEqual(Object.keys(JSON.parse(json).characters));
  }
});

test("one record of a long history is read without the rest", async () => {
  const { saves, save, historyReads } = await withLongHistory();
  await saves.describe("long");
  historyReads.length = 0;
  const namesIn = async (choice) =>
    Object.keys((await saves.read("long", choice)).document.characters);
  save.live.admit("ann");
  const { sequence } = await save.checkpoint("shrine");
  expect(await namesIn()).toEqual(["ann"]);
  save.live.admit("bob");
  await save.flush();
  expect(await namesIn()).toEqual(["ann", "bob"]);
  expect(await namesIn("latest")).toEqual(["ann"]);
  expect(await namesIn(sequence - 1)).toEqual([]);
  expect(historyReads).toEqual([]);
});

test("a record that has rotted with no trace on its file's stamp is not handed out", async () => {
  const { saves, file } = await withLongHistory({
    stateOf: (path) => nodeDisk.stateOf(path) && { ...nodeDisk.stateOf(path), ctimeMs: 0 },
  });
  const [newest, before] = await saves.history("long");
  const bytes = readFileSync(file("checkpoints.jsonl"));
  bytes[bytes.length - 1000] ^= 1;
  writeFileSync(file("checkpoints.jsonl"), bytes);
  expect(await saves.read("long", "latest")).toMatchObject({ header: before, status: "recovered" });
  await expect(saves.read("long", newest.sequence)).rejects.toThrow(/no checkpoint/);
});

test("a checkpoint sets aside damage done just before it", async () => {
  const { saves, save, file } = await withLongHistory();
  await saves.describe("long");
  truncateSync(file("checkpoints.jsonl"), 1000);
  await save.checkpoint("shrine");
  expect((await saves.history("long"))[0].kind).toBe("shrine");
  expect(readdirSync(file("")).filter((name) => name.endsWith(".damaged"))).toHaveLength(1);
});

test("a deleted game's long history is not read for every listing either", async () => {
  const { saves, save, historyReads } = await withLongHistory();
  await save.close();
  await saves.delete("long");
  const first = await saves.describe("long");
  historyReads.length = 0;
  expect(await saves.describe("long")).toEqual({ ...first, deletedAt: expect.any(Number) });
  expect(historyReads.filter((path) => path.includes("deleted"))).toEqual([]);
});

test.each([
  ["checkpoints.jsonl", appendFileSync],
  ["autosave-a.json", writeFileSync],
])("a listing shows damage done to %s since the last one", async (name, damage) => {
  const { saves, file } = await withLongHistory();
  expect((await saves.describe("long")).status).toBe("ok");
  damage(file(name), "not a record");
  expect((await saves.describe("long")).status).toBe("recovered");
});
