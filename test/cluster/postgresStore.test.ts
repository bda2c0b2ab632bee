import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import pino from "pino";
import { afterAll, beforeAll, beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { AUTOSAVE, MANUAL, openPostgresStore, Saves } from "../../server/durable/index.ts";
import { ascentSave } from "../../server/game/save.ts";
import { until } from "./support/cluster.ts";
import { PostgresService, sql } from "./support/services.ts";

const logger = pino({ level: "silent" });
let postgres: PostgresService;
let url: string;

beforeAll(async () => {
  postgres = await PostgresService.start();
});
afterAll(() => postgres?.close());
beforeEach(async () => {
  url = await postgres.newDatabase();
});

async function open(options = {}) {
  const store = await openPostgresStore(url, { logger, ...options });
  onTestFinished(() => store.close());
  return store;
}

async function openWithGame(options = {}) {
  const store = await open(options);
  await store.create("game", { records: [record(1, "start")] });
  return store;
}

const record = (sequence, kind = AUTOSAVE) => ({
  header: { sequence, format: 1, savedAt: 0, kind, summary: null },
  json: JSON.stringify({ sequence }),
});
const claim = (holder) => ({ holder, onLost: vi.fn(), onDoubt: vi.fn(), onWanted: vi.fn() });
const sequencesIn = async (store) =>
  (await store.read("game")).records.map(({ header }) => header.sequence);
const endLeases = () => sql(url, "update ascent_saves set holder = null");
const failure = (code) => expect.objectContaining({ code });

test("eight nodes that start at once on an empty database all come up", async () => {
  const stores = await Promise.all(Array.from({ length: 8 }, () => open()));
  await Promise.all(stores.map((store, index) => store.entries.write(`node-${index}`, index)));
  expect(await stores[0].entries.keys()).toHaveLength(8);
});

test("tables made by a later version are refused", async () => {
  await open();
  await sql(url, "update ascent_layout set version = 99");
  await expect(open()).rejects.toThrow("layout 99");
});

test("of many nodes that want a save at once, one gets it", async () => {
  const stores = [await openWithGame(), await open(), await open(), await open()];
  for (let round = 0; round < 20; round++) {
    const results = await Promise.allSettled(stores.map((it) => it.acquire("game", claim("room"))));
    expect(results.flatMap(({ reason }) => reason?.code ?? [])).toEqual(["held", "held", "held"]);
    await results.find(({ value }) => value).value.release();
  }
});

test("no change to a value is lost when several nodes make them at once", async () => {
  const stores = [await open(), await open(), await open()];
  const count = (store) => store.entries.update("count", (current = 0) => current + 1);
  await Promise.all(stores.flatMap((store) => Array.from({ length: 30 }, () => count(store))));
  expect(await stores[0].entries.read("count")).toBe(90);
});

test("the old holder of a save can neither write, delete nor release it", async () => {
  // It would not renew for two minutes, so only the fence can stop it.
  const old = await (await openWithGame({ leaseMs: 1e6 })).acquire("game", claim("room"));
  await endLeases();
  const store = await open();
  const heir = await store.acquire("game", claim("room"));
  await heir.write(record(2, MANUAL));

  await expect(old.write(record(3))).rejects.toEqual(failure("ownership-lost"));
  await expect(old.write(record(4, MANUAL))).rejects.toEqual(failure("ownership-lost"));
  await expect(old.delete(Date.now())).rejects.toEqual(failure("ownership-lost"));
  await old.release();
  expect(await store.holderOf("game")).toBe("room");
  expect(await sequencesIn(store)).toEqual([2, 1]);
});

test("a holder that writes nothing learns from its renewal which save it has lost", async () => {
  const store = await openWithGame();
  await store.create("other", { records: [record(1, "start")] });
  const [lost, kept] = [claim("one"), claim("another")];
  await store.acquire("game", lost);
  await store.acquire("other", kept);
  await sql(url, "update ascent_saves set fence = nextval('ascent_fences') where id = 'game'");

  await until(() => lost.onLost.mock.calls.length > 0);
  expect(kept.onLost).not.toHaveBeenCalled();
});

test("a write that arrives late does not land on a newer one", async () => {
  const store = await openWithGame();
  const writer = await store.acquire("game", claim("room"));
  await writer.write(record(3));
  await expect(writer.write(record(2))).rejects.toThrow();
  expect(await sequencesIn(store)).toEqual([3, 1]);
});

test("a node frozen in the middle of its writes blocks no takeover, and is refused on waking", async () => {
  const leaseMs = 200;
  const store = await openWithGame({ leaseMs });
  const script = join(import.meta.dirname, "support", "busyWriter.ts");
  for (let round = 0; round < 5; round++) {
    const child = spawn(process.execPath, ["--import", "tsx", script, url, `${leaseMs}`]);
    onTestFinished(() => void child.kill("SIGKILL"));
    let output = "";
    child.stdout.on("data", (chunk) => {
      output += chunk;
    });
    const acknowledged = () => output.split("\n").slice(0, -1).map(Number);
    await until(() => acknowledged().length > 5);
    child.kill("SIGSTOP");

    const writer = await vi.waitFor(() => store.acquire("game", claim("heir")), 20_000);
    const { sequence } = writer.newest.header;
    await writer.write(record(sequence + 1));

    child.kill("SIGCONT");
    expect(await once(child, "close")).toEqual([0, null]);
    expect(acknowledged().at(-1)).toBeLessThanOrEqual(sequence);
    expect((await store.read("game")).records[0]).toEqual(record(sequence + 1));
    await writer.release();
  }
});

test("an idle game stops showing as saved while its lease cannot be renewed", async () => {
  const store = await open({ leaseMs: 400 });
  const saves = new Saves({ store, logger, definition: ascentSave });
  const save = await saves.open((await saves.create()).id);
  expect(save.status).toBe("saved");

  await postgres.crash();
  await until(() => save.status === "failed").finally(() => postgres.start());
  await until(() => save.status === "saved");
  expect(await save.checkpoint(MANUAL)).toMatchObject({ sequence: 2 });
  await save.close();
});

test("a tool that asks for a save gets it after its holder's last write, before anyone else", async () => {
  const server = await openWithGame();
  const room = claim("room");
  const writer = await server.acquire("game", room);
  const asking = (await open({ asksForHandover: true })).acquire("game", claim("tool"));

  await until(() => room.onWanted.mock.calls.length > 0);
  await writer.write(record(2));
  await writer.release();
  await expect(server.acquire("game", claim("rejoined"))).rejects.toEqual(failure("held"));
  expect((await asking).newest).toEqual(record(2));
});

test("a damaged record is set aside, and the last good one loads", async () => {
  const store = await open();
  await store.create("game", { records: [record(3), record(2, MANUAL), record(1, "start")] });
  await sql(url, "update ascent_records set document = 'harmed' where sequence > 1");

  const writer = await store.acquire("game", claim("room"));
  expect(writer.newest).toEqual(record(1, "start"));
  expect(writer.damage).toHaveLength(2);
  expect(await sql(url, "select from ascent_set_aside")).toEqual([]);

  await writer.write(record(2, "door"));
  expect(await store.read("game")).toMatchObject({ records: [record(2, "door"), {}], damage: [] });
  const kept = await sql(url, "select contents->>'document' as document from ascent_set_aside");
  expect(kept).toEqual([{ document: "harmed" }, { document: "harmed" }]);
});

test("a damaged value is refused, and set aside when it is written anew", async () => {
  const { entries } = await open();
  await entries.write("key", "good");
  await sql(url, "update ascent_entries set value = 'harmed'");

  await expect(entries.update("key", () => "changed")).rejects.toEqual(failure("damaged"));
  await entries.write("key", "mended");
  expect(await entries.read("key")).toBe("mended");
  expect(await sql(url, "select key from ascent_set_aside")).toEqual([{ key: "key" }]);
});

test("checkpoints that the history no longer keeps leave the table", async () => {
  const store = await openWithGame();
  const writer = await store.acquire("game", claim("room"));
  for (let sequence = 2; sequence <= 60; sequence++) await writer.write(record(sequence, "door"));
  expect(await sql(url, "select from ascent_records")).toHaveLength(20);
});

test("saves are synced even where the database's default is not to wait", async () => {
  await sql(url, `alter database ${new URL(url).pathname.slice(1)} set synchronous_commit = off`);
  const store = await open();
  await sql(
    url,
    "alter table ascent_entries add check (current_setting('synchronous_commit') = 'on')",
  );
  await store.entries.write("key", 1);
  expect(await store.entries.read("key")).toBe(1);
});
