import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { MANUAL, Saves } from "../../server/durable/storage.ts";
import { ascentSave } from "../../server/game/save.ts";
import { Link } from "./support/link.ts";
import { sql } from "./support/services.ts";
import {
  append,
  claim,
  commit,
  databaseForEachTest,
  failure,
  hold,
  logger,
  record,
} from "./support/stores.ts";

const database = databaseForEachTest();
const { open, openWithGame } = database;
const run = (text) => sql(database.url, text);
const eventually = (check) => vi.waitFor(check, { timeout: 30_000, interval: 20 });

async function linkTo(url) {
  const link = await Link.to(url);
  onTestFinished(() => link.close());
  return link;
}

async function startBusyWriter(leaseMs) {
  const script = join(import.meta.dirname, "support", "busyWriter.ts");
  const child = spawn(process.execPath, ["--import", "tsx", script, database.url, `${leaseMs}`]);
  onTestFinished(() => void child.kill("SIGKILL"));
  let output = "";
  child.stdout.on("data", (chunk) => {
    output += chunk;
  });
  const acknowledged = () => output.split("\n").slice(0, -1).map(Number);
  await eventually(() => expect(acknowledged().length).toBeGreaterThan(5));
  return { child, acknowledged };
}

test("of many nodes that want a save at once, one gets it", async () => {
  const stores = [await openWithGame(), await open(), await open(), await open()];
  for (let round = 0; round < 20; round++) {
    const results = await Promise.allSettled(stores.map((it) => it.acquire("game", claim())));
    expect(results.flatMap(({ reason }) => reason?.code ?? [])).toEqual(["held", "held", "held"]);
    await results.find(({ value }) => value).value.release();
  }
});

test("the old holder of a save can neither write, delete nor release it", async () => {
  // It would not renew for a minute, so only the fence can stop it.
  const oldStore = await openWithGame({ leaseMs: 1e6 });
  const old = await hold(oldStore);
  await run("update ascent_saves set holder = null");
  const store = await open();
  await (await hold(store)).write(record(2, "manual"));

  await expect(append(oldStore, old, commit(1))).rejects.toEqual(failure("ownership-lost"));
  await expect(old.write(record(3))).rejects.toEqual(failure("ownership-lost"));
  await expect(old.delete(Date.now())).rejects.toEqual(failure("ownership-lost"));
  await old.release();
  expect(await store.holderOf("game")).toBe("room");
  const untouched = { records: [record(2, "manual"), record(1, "start")], commits: [] };
  expect(await store.read("game", "all")).toMatchObject(untouched);
});

test("a holder that writes nothing learns which save it has lost", async () => {
  const store = await openWithGame({ leaseMs: 400 });
  await store.create("other", { records: [record(1, "start")] });
  const [lost, kept] = [claim("one"), claim("another")];
  await store.acquire("game", lost);
  await store.acquire("other", kept);
  await run("update ascent_saves set process = 1 where id = 'game'");

  await eventually(() => expect(lost.onLost).toHaveBeenCalled());
  expect(kept.onLost).not.toHaveBeenCalled();
});

test("a save that could not be given back is given back later", async () => {
  const link = await linkTo(database.url);
  const writer = await hold(await openWithGame({}, link.url));
  link.refuse();
  await writer.release();
  link.mend();
  await eventually(async () =>
    expect(await run("select holder from ascent_saves")).toEqual([{ holder: null }]),
  );
});

test("a node frozen in the middle of its writes blocks no takeover, and is refused on waking", async () => {
  const leaseMs = 600;
  const store = await openWithGame({ leaseMs });
  for (let round = 0; round < 3; round++) {
    const { child, acknowledged } = await startBusyWriter(leaseMs);
    child.kill("SIGSTOP");
    const writer = await eventually(() => store.acquire("game", claim("heir")));
    const last = (await writer.read()).commits.at(-1).number;

    child.kill("SIGCONT");
    expect(await once(child, "close")).toEqual([0, null]);
    expect(acknowledged().at(-1)).toBeLessThanOrEqual(last);
    expect((await store.read("game", "newest")).commits.at(-1).number).toBe(last);
    await writer.release();
  }
});

test("a killed node loses its saves before its lease ends, and a frozen one does not", async () => {
  const store = await openWithGame({ leaseMs: 1e6 });
  const { child } = await startBusyWriter(1e6);
  child.kill("SIGSTOP");
  await run("update ascent_processes set renewed_at = now() - interval '500 seconds'");
  expect(await store.holderOf("game")).toBe("busy");

  child.kill("SIGKILL");
  await eventually(async () => expect(await store.holderOf("game")).toBeUndefined());
});

test("after an outage, the node that is back first waits a whole lease for the others", async () => {
  const [slow, quick] = [await linkTo(database.url), await linkTo(database.url)];
  const [room, rivalRoom] = [claim("room"), claim("rival's room")];
  const holder = await openWithGame({}, slow.url);
  const writer = await hold(holder, "game", room);
  const rival = await open({}, quick.url);
  await rival.create("other", { records: [record(1, "start")] });
  await hold(rival, "other", rivalRoom);

  slow.refuse();
  quick.refuse();
  await eventually(() => expect(rivalRoom.onDoubt).toHaveBeenLastCalledWith(true));
  await run("update ascent_processes set renewed_at = now() - interval '1 hour'");
  quick.mend();
  await eventually(() => expect(rivalRoom.onDoubt).toHaveBeenLastCalledWith(false));
  expect(await rival.holderOf("game")).toBeUndefined();
  const taking = expect(rival.acquire("game", claim("thief"))).rejects.toEqual(failure("held"));
  await rival.probe();
  slow.mend();

  await taking;
  await eventually(() => expect(room.onDoubt).toHaveBeenLastCalledWith(false));
  expect(room.onRecordNeeded).toHaveBeenCalled();
  await writer.write(record(2));
});

test("an idle game stops showing as saved while its lease cannot be renewed", async () => {
  const saves = new Saves({ store: await open({ leaseMs: 400 }), logger, definition: ascentSave });
  const save = await saves.open((await saves.create()).id);
  expect(save.status).toBe("saved");

  await database.postgres.crash();
  await eventually(() => expect(save.status).toBe("failed")).finally(() =>
    database.postgres.start(),
  );
  await eventually(() => expect(save.status).toBe("saved"));
  await save.checkpoint(MANUAL);
  expect(await save.close()).toBe(true);
});

test("a tool that asks for a save gets it after its holder's last write, before anyone else", async () => {
  const server = await openWithGame();
  const room = claim();
  const writer = await hold(server, "game", room);
  const asking = (await open({ asksForHandover: true })).acquire("game", claim("tool"));

  await eventually(() => expect(room.onWanted).toHaveBeenCalled());
  await writer.write(record(2));
  await writer.release();
  await expect(server.acquire("game", claim("rejoined"))).rejects.toEqual(failure("held"));
  expect((await (await asking).read()).records[0]).toEqual(record(2));
});
