import { expect, onTestFinished, test, vi } from "vitest";
import { DAMAGED } from "../../server/durable/store/store.ts";
import { Link } from "./support/link.ts";
import { sql } from "./support/services.ts";
import { append, commit, databaseForEachTest, failure, hold, record } from "./support/stores.ts";

const database = databaseForEachTest();
const { open, openWithGame } = database;
const run = (text) => sql(database.url, text);
const numbersIn = async (store, id = "game") =>
  (await store.read(id, "newest")).commits.map(({ number }) => number);

test("a batch stores the commits of the saves that are still ours, and names the others", async () => {
  const store = await open();
  const ids = ["c", "a", "taken", "gone", "idle", "b"];
  for (const id of ids) await store.create(id, { records: [record(1, "start")] });
  const writers = await Promise.all(ids.map((id) => hold(store, id)));
  await run("update ascent_saves set fence = nextval('ascent_fences') where id = 'taken'");
  await run("delete from ascent_saves where id = 'gone'");

  const commitsOf = (id) => (id === "idle" ? [] : [commit(1, `${id} "é😀\n`), commit(2, id)]);
  const refused = await store.append(
    ids.map((id, index) => ({ writer: writers[index], commits: commitsOf(id) })),
  );
  expect(writers.map((writer) => refused.get(writer)?.code).filter(Boolean)).toHaveLength(2);
  for (const lost of writers.slice(2, 4))
    expect(refused.get(lost)).toEqual(failure("ownership-lost"));
  for (const id of ["a", "b", "c", "idle"]) {
    expect((await store.read(id, "newest")).commits).toEqual(commitsOf(id));
  }
  expect(await numbersIn(store, "taken")).toEqual([]);
});

test("records that are written together each reach their own save", async () => {
  const store = await open();
  const ids = Array.from({ length: 40 }, (_, index) => `game-${index}`);
  await Promise.all(ids.map((id) => store.create(id, { records: [record(1, "start")] })));
  const writers = await Promise.all(ids.map((id) => hold(store, id)));
  const recordOf = (id) => ({ ...record(2), document: Buffer.from(`"é${id.repeat(9000)}"`) });
  const notText = { ...record(2), document: Buffer.from([0xff]) };

  const results = await Promise.allSettled(
    writers.map((writer, index) => writer.write(index === 20 ? notText : recordOf(ids[index]))),
  );
  expect(results.flatMap(({ reason }) => reason?.code ?? [])).toEqual(["invalid"]);
  for (const id of ids.toSpliced(20, 1)) {
    const [newest] = (await store.read(id, "newest")).records;
    expect(newest.document.equals(recordOf(id).document)).toBe(true);
  }
});

test("a record frees the commits that it holds, and a purge frees the rest", async () => {
  const store = await openWithGame();
  const writer = await hold(store);
  for (const number of [1, 2, 3]) await append(store, writer, commit(number));
  await append(store, writer, commit(4), commit(5));
  await writer.write(record(2, "autosave", 4));
  expect(await numbersIn(store)).toEqual([5]);
  expect(await run("select from ascent_commits")).toHaveLength(1);

  await writer.delete(1);
  expect(await store.purge(2)).toEqual(["game"]);
  expect(await run("select from ascent_commits")).toEqual([]);
});

test("a new holder's record ends the commits that it left out, and an annotation does not", async () => {
  const store = await openWithGame();
  const first = await hold(store);
  await append(store, first, commit(1), commit(2));
  await first.release();

  const second = await hold(store);
  const start = record(1, "start");
  await second.write({ ...start, header: { ...start.header, name: "Named" } });
  expect(await numbersIn(store)).toEqual([1, 2]);
  await second.write(record(2, "restore"));
  await append(store, second, commit(1, "anew"));
  expect((await store.read("game", "newest")).commits).toEqual([commit(1, "anew")]);
});

/** Has `send` fail, while its statement is still on its way. */
async function giveUpOn(link, mark, send) {
  link.silence();
  const sending = send();
  await vi.waitFor(() => expect(link.isHolding(mark)).toBe(true));
  link.failSilenced();
  await expect(sending).rejects.toThrow();
}

async function holdOverLink() {
  const link = await Link.to(database.url);
  onTestFinished(() => link.close());
  const store = await openWithGame({}, link.url);
  const writer = await hold(store);
  await append(store, writer, commit(1));
  const write = (next) => vi.waitFor(() => writer.write(next));
  return { link, store, writer, write };
}

test.each(["before", "after"])(
  "commits that we gave up on, and that arrive %s the next record, do not follow it",
  async (when) => {
    const { link, store, writer, write } = await holdOverLink();
    await giveUpOn(link, "late", () => append(store, writer, commit(2, "late")));
    await expect(append(store, writer, commit(3))).rejects.toEqual(failure("write-failed"));

    if (when === "before") {
      await link.deliverLate();
      expect(await run("select from ascent_commits")).toHaveLength(2);
    }
    await write(record(2, "restore", 1));
    await link.deliverLate();
    expect(await store.read("game", "newest")).toMatchObject({ commits: [], damage: [] });
  },
);

test("a record that we gave up on does not land on a newer one", async () => {
  const { link, store, writer, write } = await holdOverLink();
  await giveUpOn(link, "autosave", () => writer.write(record(2, "autosave", 1)));
  await write(record(3, "autosave", 1));
  await link.deliverLate();
  expect((await store.read("game", "newest")).records[0]).toEqual(record(3, "autosave", 1));
});

test.each([
  ["fails its checksum", "update ascent_commits set body = 'harmed' where last_number = 2", 2],
  ["is missing", "delete from ascent_commits where last_number = 2", 1],
])("after a commit that %s, the later ones are set aside", async (what, harm, setAside) => {
  const store = await openWithGame();
  const first = await hold(store);
  for (const number of [1, 2, 3]) await append(store, first, commit(number));
  await first.release();
  await run(harm);

  const writer = await store.acquire("game", { holder: "room", run: "second" });
  expect(await writer.read()).toMatchObject({ commits: [commit(1)], damage: [`commit 2 ${what}`] });
  await append(store, writer, commit(2, "anew"));
  expect(await store.read("game", "all")).toMatchObject({
    commits: [commit(1), commit(2, "anew")],
    damage: [],
  });
  expect(await run("select from ascent_set_aside")).toHaveLength(setAside);
});

test("commits whose record is damaged are not applied to the one before it", async () => {
  const store = await openWithGame();
  const writer = await hold(store);
  await writer.write(record(2, "restore"));
  await append(store, writer, commit(1));
  await run("update ascent_records set document = '{}' where sequence = 2");

  const { records, commits, damage } = await store.read("game", "newest");
  expect([records, commits, damage.length]).toEqual([[record(1, "start")], [], 2]);
});

test("a damaged record is set aside, and the last good one loads", async () => {
  const store = await open();
  await store.create("game", { records: [record(3), record(2, "manual"), record(1, "start")] });
  await run("update ascent_records set document = 'harmed' where sequence > 1");
  expect((await store.read("game", "none")).records).toMatchObject([{ header: { sequence: 1 } }]);

  const writer = await store.acquire("game", { holder: "room", run: "run" });
  expect(await writer.read()).toMatchObject({
    records: [record(1, "start")],
    damage: { length: 2 },
  });
  expect(await run("select from ascent_set_aside")).toEqual([]);

  await writer.write(record(2, "door"));
  const mended = { records: [record(2, "door"), {}], damage: [] };
  expect(await store.read("game", "all")).toMatchObject(mended);
  const kept = await run("select contents->>'document' as document from ascent_set_aside");
  expect(kept).toEqual([{ document: "harmed" }, { document: "harmed" }]);
});

test("a listing checks only the record that would open, and a checkpoint is checked when it is read", async () => {
  const store = await open();
  await store.create("game", { records: [record(3), record(2, "manual"), record(1, "start")] });
  await run("update ascent_records set document = '{}' where sequence = 1");
  const damageSeen = async (wanted) => (await store.read("game", wanted)).damage.length;
  expect(await Promise.all(["none", "newest", 2, 1, "all"].map(damageSeen))).toEqual([
    0, 0, 0, 1, 1,
  ]);
});

test("of nodes that swap one value at once, one succeeds", async () => {
  const stores = [await open(), await open(), await open()];
  let expected: string | undefined;
  for (let round = 0; round < 10; round++) {
    const swaps = await Promise.all(
      stores.map(({ values }, node) =>
        values.swap("entries", "key", expected, `[${round},${node}]`),
      ),
    );
    expect(swaps.filter(Boolean)).toHaveLength(1);
    expected = `[${round},${swaps.indexOf(true)}]`;
  }
  expect(await stores[0].values.read("entries", "key")).toBe(expected);
});

test.each(['"mended"', undefined])(
  "a damaged value is set aside when it becomes %s",
  async (next) => {
    const { values } = await open();
    await values.swap("entries", "key", undefined, '"good"');
    expect(await values.swap("entries", "key", DAMAGED, next)).toBe(false);
    await run("update ascent_entries set value = 'harmed'");

    expect(await values.read("entries", "key")).toBe(DAMAGED);
    expect(await values.swap("entries", "key", DAMAGED, next)).toBe(true);
    expect(await values.read("entries", "key")).toBe(next);
    const kept = await run("select contents->>'value' as value from ascent_set_aside");
    expect(kept).toEqual([{ value: "harmed" }]);
  },
);

test("checkpoints that the history no longer keeps leave the table", async () => {
  const writer = await hold(await openWithGame());
  for (let sequence = 2; sequence <= 60; sequence++) await writer.write(record(sequence, "door"));
  expect(await run("select from ascent_records")).toHaveLength(20);
});

test("saves are synced even where the database's default is not to wait", async () => {
  const name = new URL(database.url).pathname.slice(1);
  await run(`alter database ${name} set synchronous_commit = off`);
  const store = await openWithGame();
  await run("alter table ascent_commits add check (current_setting('synchronous_commit') = 'on')");
  await append(store, await hold(store), commit(1));
  expect(await numbersIn(store)).toEqual([1]);
});
