import { readFileSync } from "node:fs";
import { describe, expect, test, vi } from "vitest";
import { z } from "zod";
import { Saves, sectionsOf } from "../../../server/durable/storage.ts";
import { silentLogger as logger } from "../../support/records.ts";
import { outcomeOf } from "../../support/serverRequests.ts";
import { troubledDisk } from "../../support/troubledDisk.ts";
import { until } from "../../support/until.ts";
import { earn, purse, purseSaves } from "./purse.ts";

const isHistory = (path) => path.endsWith("checkpoints.jsonl");

async function inPlay() {
  const disk = troubledDisk();
  const game = await purseSaves();
  const save = await game.saves.open("slot");
  const statuses = [];
  save.listener = { onStatus: (status) => statuses.push(status) };
  disk.writes.length = 0;
  return { ...game, disk, save, statuses };
}

test("an unchanged game writes nothing, even if it says that it changed", async () => {
  const { save, disk } = await inPlay();
  earn(save, 0);
  await until(() => save.status === "saved");
  await save.flush();
  expect([await save.close(), disk.writes]).toEqual([true, []]);
});

test.each([
  ["progress", 500],
  ["minor", 1000],
])("a %s change is handed to the disk well within %i ms", async (change, promisedMs) => {
  const { save, disk, goldOnDisk } = await inPlay();
  const startMs = performance.now();
  const clock = vi.spyOn(performance, "now").mockReturnValue(startMs);
  save.live.world.gold = 5;
  save.changed(change);
  clock.mockReturnValue(startMs + promisedMs - 100);
  await until(() => disk.writes.length === 1).finally(() => clock.mockRestore());
  await expect.poll(() => goldOnDisk()).toBe(5);
  await save.close();
});

test("a checkpoint holds the game as it was when asked for", async () => {
  const { save, goldOnDisk } = await inPlay();
  const written = earn(save, 1).checkpoint("door");
  await earn(save, 2).close();
  expect([await goldOnDisk("slot", (await written).sequence), await goldOnDisk()]).toEqual([1, 2]);
});

test("a door and 50 manual saves at once land in order, and the newest wins", async () => {
  const { save, saves, disk, goldOnDisk } = await inPlay();
  const asked = [earn(save, 1).checkpoint("door")];
  for (let gold = 2; gold <= 51; gold++) {
    asked.push(earn(save, gold).checkpoint("manual", { by: `player${gold % 2}` }));
  }
  await Promise.all(asked);
  const history = await saves.history("slot");
  const golds = await Promise.all(history.map(({ sequence }) => goldOnDisk("slot", sequence)));
  expect([golds, disk.writes.filter(isHistory).length]).toEqual([[51, 50, 1, 0], 3]);
  await save.close();
});

test("doors passed within seconds share an entry, unless another checkpoint came between", async () => {
  const { save, kinds, goldOnDisk } = await inPlay();
  for (const [gold, kind] of ["door", "door", "door", "shrine", "door"].entries()) {
    await earn(save, gold).checkpoint(kind, { merge: kind === "door" });
  }
  expect([await kinds(), await goldOnDisk("slot", 4)]).toEqual([
    ["door", "shrine", "door", "start"],
    2,
  ]);
  await save.close();
});

test("on a stalled disk the game shows as behind, and its backlog is bounded", async () => {
  const { save, disk, statuses, goldOnDisk } = await inPlay();
  disk.hold();
  for (let gold = 1; gold <= 64; gold++) earn(save, gold).checkpoint("manual", { by: `p${gold}` });
  await expect(earn(save, 65).checkpoint("door")).rejects.toThrow("64 checkpoints are waiting");
  await until(() => save.status === "behind");
  expect(save.unsavedProgressMs).toBeGreaterThan(500);
  disk.release();
  await until(() => save.status === "saved");
  expect([statuses.slice(0, 2), await goldOnDisk()]).toEqual([["saving", "behind"], 65]);
  await save.close();
});

describe("on a full disk", () => {
  test("a save fails visibly, harms no record, and is retried until there is space", async () => {
    const { save, saves, disk, file, goldOnDisk } = await inPlay();
    await earn(save, 1).checkpoint("door");
    const history = readFileSync(file("checkpoints.jsonl"));
    disk.isFull = true;
    expect(await outcomeOf(earn(save, 2).checkpoint("manual"))).toBe("write-failed");
    expect([save.status, (await saves.health()).ok]).toEqual(["failed", false]);
    expect([await goldOnDisk(), readFileSync(file("checkpoints.jsonl"))]).toEqual([1, history]);
    disk.isFull = false;
    await until(() => save.status === "saved");
    expect([await goldOnDisk(), await saves.health()]).toEqual([2, { ok: true }]);
    await save.close();
  });

  test("a torn autosave is mended even if only a checkpoint follows it", async () => {
    const { save, saves, disk } = await inPlay();
    disk.isFull = true;
    await outcomeOf(earn(save, 1).flush());
    const written = save.checkpoint("manual");
    disk.isFull = false;
    await written;
    await save.close();
    expect(await saves.describe("slot")).toMatchObject({ status: "ok", damage: [] });
  });

  test("a game in play is not replaced unless its undo record is written", async () => {
    const { save, saves, disk, goldOnDisk } = await inPlay();
    disk.isFull = true;
    expect(await outcomeOf(saves.applyTo(earn(save, 7), { checkpoint: 1 }))).toBe("write-failed");
    disk.isFull = false;
    await save.close();
    expect(await goldOnDisk()).toBe(7);
  });
});

test("a rename refused three times is retried; refused for good, it leaves the old value", async () => {
  const { save, saves, disk } = await inPlay();
  const owner = saves.attachments(z.string());
  disk.refusedRenames = 3;
  await owner.write("slot", "ann");
  disk.refusedRenames = Infinity;
  expect(await outcomeOf(owner.write("slot", "bo"))).toBe("EPERM");
  expect(await owner.read("slot")).toBe("ann");
  await save.close();
});

test("checkpoints go on while pruning cannot rename, and the file shrinks once it can", async () => {
  const { save, disk, file, kinds } = await inPlay();
  const lines = () => readFileSync(file("checkpoints.jsonl"), "utf8").split("\n").length - 1;
  disk.refusedRenames = Infinity;
  for (let gold = 1; gold <= 40; gold++) await earn(save, gold).checkpoint("door");
  expect(lines()).toBe(41);
  disk.refusedRenames = 0;
  for (let gold = 41; gold <= 64; gold++) await earn(save, gold).checkpoint("door");
  await save.close();
  expect(lines()).toBe((await kinds()).length);
});

test("a game that cannot be captured is given up, and its last good record stays", async () => {
  const { saves, goldOnDisk } = await purseSaves();
  const sections = [sectionsOf().worldField("gold", z.unknown())];
  const save = await new Saves({
    store: saves.store,
    definition: purse({ sections }),
    logger,
  }).open("slot");
  save.listener = { onBroken: vi.fn() };
  await earn(save, 1).flush();
  earn(save, 2n);
  await save.released;
  expect([await save.close(), await goldOnDisk()]).toEqual([false, 1]);
  expect(save.listener.onBroken).toHaveBeenCalledOnce();
});

test("the summary catches up by itself after a burst of commits", async () => {
  const { saves } = await purseSaves();
  const definition = purse({ summarize: ({ gold }) => gold });
  const save = await new Saves({ store: saves.store, definition, logger }).open("slot");
  for (const gold of [1, 2, 3]) {
    earn(save, gold).commit();
    await new Promise((synced) => save.gate.pass(synced));
  }
  await expect
    .poll(async () => (await saves.describe("slot")).newest.summary, { timeout: 10_000 })
    .toBe(3);
  await save.close();
});

test("a load behind a checkpoint that cannot be written is refused, and does not happen later", async () => {
  const { save, saves, disk, goldOnDisk, kinds } = await inPlay();
  disk.isFull = isHistory;
  earn(save, 1).checkpoint("door");
  expect(await outcomeOf(saves.applyTo(save, { checkpoint: 1 }))).toBe("write-failed");
  disk.isFull = false;
  await until(() => save.status === "saved");
  await save.close();
  expect([await goldOnDisk(), await kinds()]).toEqual([1, ["door", "start"]]);
});

test("a pin that is waiting for the disk does not give way to its player's next save", async () => {
  const { save, saves, disk } = await inPlay();
  const { sequence } = await earn(save, 1).checkpoint("manual", { by: "ann" });
  const [record] = (await saves.store.read("slot", sequence)).records;
  disk.hold();
  earn(save, 2).checkpoint("door");
  const pinned = save.annotate(record, { pinned: true });
  const saved = earn(save, 3).checkpoint("manual", { by: "ann" });
  disk.release();
  await Promise.all([pinned, saved]);
  expect((await saves.read("slot", sequence)).header.pinned).toBe(true);
  await save.close();
});
