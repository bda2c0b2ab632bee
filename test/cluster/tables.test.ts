import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { sql } from "./support/services.ts";
import { claim, databaseForEachTest, failure, hold } from "./support/stores.ts";

const database = databaseForEachTest();
const { open } = database;
const run = (text) => sql(database.url, text);
const MID_GAME = "ecbbfd6974bd3b63";

const loadLayoutOne = () =>
  run(readFileSync(new URL("../formats/1/postgres.sql", import.meta.url), "utf8"));

/** What a running node of 1.1.0 does to open a game. */
const takeAsOldNode = () =>
  run(`update ascent_saves
    set fence = nextval('ascent_fences'), holder = 'old', lease_ends_at = now() + interval '1 hour'
    where id = '${MID_GAME}' and not (holder is not null and now() < lease_ends_at) returning id`);

async function everythingIn(store) {
  const ids = await store.ids("present");
  return Promise.all(
    ids.map(async (id) => [
      await store.read(id, "all"),
      await store.values.read("attachments", id),
    ]),
  );
}

test("eight nodes that start at once on an empty database all come up", async () => {
  const stores = await Promise.all(Array.from({ length: 8 }, () => open()));
  await Promise.all(stores.map(({ values }, n) => values.swap("entries", `${n}`, undefined, "1")));
  expect(await stores[0].values.keys()).toHaveLength(8);
});

test("a tool reads the tables of 1.1.0 as they are, and nodes that start at once migrate them", async () => {
  await loadLayoutOne();
  const tool = await open({ readOnly: true });
  const before = await everythingIn(tool);
  expect(before.map(([{ records, damage }]) => [records.length, damage])).toEqual([
    [3, []],
    [3, []],
    [1, []],
  ]);
  expect(await tool.holderOf(MID_GAME)).toBeUndefined();
  expect(await run("select version from ascent_layout")).toEqual([{ version: 1 }]);

  const stores = await Promise.all(Array.from({ length: 6 }, () => open()));
  expect(await everythingIn(stores[0])).toEqual(before);
  expect(await run("select version from ascent_layout")).toEqual([{ version: 2 }]);
});

test("a node of 1.1.0 keeps its games through the migration, and cannot take one back", async () => {
  await loadLayoutOne();
  await takeAsOldNode();
  const store = await open();
  await expect(store.acquire(MID_GAME, claim())).rejects.toEqual(failure("held"));

  await run("update ascent_saves set holder = null, lease_ends_at = null");
  const writer = await hold(store, MID_GAME);
  expect(await takeAsOldNode()).toEqual([]);
  await writer.release();
  await expect(takeAsOldNode()).rejects.toThrow("this_save_needs_a_newer_server");
});

test("tables made by a later version are refused", async () => {
  await open();
  await run("update ascent_layout set version = 99");
  await expect(open()).rejects.toThrow("layout 99");
});
