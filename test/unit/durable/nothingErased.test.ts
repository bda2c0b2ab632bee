// What a user of the library could lose without asking for it.
import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { MapSchema } from "@colyseus/schema";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { z } from "zod";
import {
  emptyDocument,
  openFileStore,
  Saves,
  sectionsOf,
} from "../../../server/durable/storage.ts";
import { silentLogger } from "../../support/records.ts";
import { filesIn, outcomeOf } from "../../support/serverRequests.ts";
import { tempFolder } from "../../support/tempFolder.ts";
import { troubledDisk } from "../../support/troubledDisk.ts";
import { until } from "../../support/until.ts";
import { earn, purse, purseSaves } from "./purse.ts";

const { worldField, characterField, worldSection } = sectionsOf();
const DAY_MS = 86_400_000;

/** Another build of the game, on the same store. */
function build({ store }, declaration, options = {}) {
  const logger = { ...silentLogger, warn: vi.fn() };
  return new Saves({ store, definition: purse(declaration), logger, ...options });
}
const withBag = (schema, bag) => ({
  sections: [worldField("bag", schema), characterField("hat", schema)],
  createWorld: () => ({ bag }),
  createCharacter: () => ({ hat: bag }),
});

describe("a folder", () => {
  test.each(["scratch/notes.txt", "games/chess/moves.txt", "journal/1800000000000.jsonl", "lock"])(
    "that was never ours and has its own %s is refused untouched",
    async (path) => {
      const folder = tempFolder();
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), "mine");
      await expect(openFileStore(folder)).rejects.toThrow("is not a saves folder");
      expect([filesIn(folder), readdirSync(folder).length]).toEqual([
        { [join(folder, path)]: "mine" },
        1,
      ]);
    },
  );

  test("of ours keeps what someone else puts in it", async () => {
    const { saves, folder } = await purseSaves();
    const paths = ["scratch", "journal", "deleted", "entries"].map((part) =>
      join(folder, part, "mine"),
    );
    for (const path of paths) writeFileSync(path, "mine");
    await saves.close();
    const store = await openFileStore(folder);
    await store.purge(Infinity);
    await store.close();
    expect(paths.map((path) => filesIn(folder)[path])).toEqual(Array(4).fill("mine"));
  });
});

describe("a repair", () => {
  test.each([
    ["a new field has no default", z.object({ coins: z.int(), gems: z.int() })],
    ["a field is unknown to this build", z.object({})],
    ["a value is out of range", z.object({ coins: z.int().max(5) })],
  ])("keeps the original as an undo record, and is logged, when %s", async (_, schema) => {
    const { saves } = await purseSaves();
    const original = { world: { bag: { coins: 9 } }, characters: { ann: { hat: { coins: 8 } } } };
    await build(saves, withBag(z.object({ coins: z.int() }))).create({
      id: "old",
      document: original,
    });
    const later = build(saves, withBag(schema, { coins: 0, gems: 0 }));
    const save = await later.open("old");
    await save.flush();
    save.live.admit("ann");
    await save.close();

    const undos = (await later.history("old")).filter(({ undoes }) => undoes === "repair");
    const [second, first] = await Promise.all(
      undos.map(({ sequence }) => later.read("old", sequence)),
    );
    expect([first.document, second.document.characters]).toEqual([original, original.characters]);
    expect((await later.read("old")).document.world).not.toEqual(original.world);
    expect(later.logger.warn.mock.calls.map(([{ repairs }]) => repairs.join())).toEqual([
      expect.stringContaining("bag"),
      expect.stringContaining("hat"),
    ]);
  });

  test("is not stored before its undo record is", async () => {
    const disk = troubledDisk();
    const { saves, goldOnDisk } = await purseSaves();
    await earn(await saves.open("slot"), 9).close();
    const save = await build(saves, { sections: [worldField("gold", z.int().max(5))] }).open(
      "slot",
    );
    disk.isFull = (path) => path.endsWith("checkpoints.jsonl");
    expect([await outcomeOf(save.flush()), await goldOnDisk()]).toEqual(["write-failed", 9]);
    disk.isFull = false;
    await save.close();
    expect(await goldOnDisk()).toBe(5);
  });
});

test.each([
  ["newer content", { content: 3 }, { content: 2 }, "newer-format"],
  ["another game", { name: "chess" }, { name: "go" }, "other-game"],
])("a save with %s is refused untouched", async (_, wrote, reads, code) => {
  const { saves, folder } = await purseSaves();
  await earn(await build(saves, wrote).open("slot"), 1).close();
  const before = filesIn(folder);
  const other = build(saves, reads);
  const attempts = [
    () => other.open("slot"),
    () => other.read("slot"),
    () => other.restore("slot", 1),
    () => other.replace("slot", emptyDocument()),
  ];
  for (const attempt of attempts) expect(await outcomeOf(attempt())).toBe(code);
  expect(filesIn(folder)).toEqual(before);
});

describe("a value", () => {
  const bySection = (schema) => ({
    createWorld: () => ({ bag: "start" }),
    sections: [
      worldSection({
        key: "bag",
        phase: "pre-level",
        schema,
        fresh() {},
        capture: (world) => world.bag,
        restore: (world, saved) => Object.assign(world, { bag: saved }),
      }),
    ],
  });

  test.each([
    [null, withBag(z.string().nullable(), "start")],
    [undefined, withBag(z.string().optional(), "start")],
    [null, bySection(z.string().nullable())],
    [new Date(5), withBag(z.coerce.date(), new Date(0))],
  ])("of %s comes back", async (value, declaration) => {
    const game = build((await purseSaves()).saves, declaration);
    const save = await game.open((await game.create()).id);
    save.live.world.bag = value;
    await save.close();
    const again = await game.open(save.id);
    expect([again.live.world.bag, again.live.notes]).toEqual([value, []]);
    await again.close();
  });

  test.each([new Map([["a", 1]]), new MapSchema({ a: 1 }), new Set([1]), { x: Number.NaN, y: 1 }])(
    "that JSON would lose is never called saved: %o",
    async (value) => {
      const { saves } = await purseSaves();
      await expect(build(saves, withBag(z.any(), value)).create()).rejects.toThrow(/^world\.bag/);
      const game = build(saves, withBag(z.any(), "good"));
      const save = await game.open((await game.create()).id);
      save.live.world.bag = value;
      await expect(save.checkpoint("door")).rejects.toThrow(/^world\.bag/);
      expect([await save.close(), (await game.read(save.id)).document.world.bag]).toEqual([
        false,
        "good",
      ]);
    },
  );
});

test("a second tab's play is saved after the first tab has left", async () => {
  const game = build((await purseSaves()).saves, withBag(z.int(), 0));
  const save = await game.open("slot");
  save.live.admit("ann");
  const inSecondTab = save.live.admit("ann");
  save.live.release("ann");
  inSecondTab.hat = 7;
  save.live.release("ann");
  await save.close();
  expect(save.live.character("ann")).toBeUndefined();
  expect((await game.read("slot")).document.characters.ann.hat).toBe(7);
});

describe("a restore", () => {
  test('of "latest" is refused while a game has only autosaves', async () => {
    const { saves, goldOnDisk } = await purseSaves();
    await earn(await saves.open("slot"), 5).close();
    expect(await outcomeOf(saves.restore("slot", "latest"))).toBe("checkpoint-not-found");
    expect(await goldOnDisk()).toBe(5);
  });

  test("can be undone to its very instant, although play went on while the undo was written", async () => {
    const disk = troubledDisk();
    const { saves, goldOnDisk, kinds } = await purseSaves();
    const save = await saves.open("slot");
    disk.hold();
    disk.writes.length = 0;
    const restoring = saves.applyTo(earn(save, 1), { checkpoint: 1 });
    await until(() => disk.writes.length > 0);
    earn(save, 2);
    disk.release();
    const { undo } = await restoring;
    expect([await goldOnDisk("slot", undo), await goldOnDisk()]).toEqual([2, 0]);
    expect(await kinds()).toEqual(["undo", "start"]);
    await save.close();
  });

  test("that is asked for twice under one id happens once", async () => {
    const { saves, goldOnDisk } = await purseSaves();
    const first = await saves.replace(
      "slot",
      { world: { gold: 1 }, characters: {} },
      { request: "a" },
    );
    await earn(await saves.open("slot"), 2).close();
    const again = await saves.replace("slot", emptyDocument(), { request: "a" });
    expect([again, await goldOnDisk()]).toEqual([first, 2]);
  });
});

test("a pinned checkpoint outlasts any number of others, until it is unpinned", async () => {
  const { saves, goldOnDisk } = await purseSaves();
  const save = await saves.open("slot");
  const { sequence } = await earn(save, 1).checkpoint("door");
  await earn(save, 2).flush();
  await saves.label("slot", sequence, { name: "Before Zeus", pinned: true }, save);
  expect(await goldOnDisk()).toBe(2);
  for (let gold = 3; gold < 70; gold++) await earn(save, gold).checkpoint("door");
  await save.close();
  expect((await saves.read("slot", sequence)).header.name).toBe("Before Zeus");
  await saves.label("slot", sequence, { pinned: false });
  expect([await outcomeOf(saves.read("slot", sequence)), await goldOnDisk()]).toEqual([
    "checkpoint-not-found",
    69,
  ]);
});

test("50 flushes at once share one capture", async () => {
  const capture = vi.fn((world) => world.gold);
  const sections = [worldSection({ ...worldField("gold", z.int()), capture, restore() {} })];
  const save = await build((await purseSaves()).saves, { sections }).open("slot");
  await Promise.all(Array.from({ length: 50 }, (_, gold) => earn(save, gold).flush()));
  expect(capture).toHaveBeenCalledOnce();
  await save.close();
});

describe("a deleted game", () => {
  async function deleted() {
    const clock = { now: 1_800_000_000_000 };
    const saves = build((await purseSaves()).saves, {}, { now: () => clock.now });
    onTestFinished(() => saves.close());
    await saves.delete("slot");
    /** Gives the day on which it was purged, if it was. */
    const pass = async (days) => {
      for (let day = 1; day <= days; day++) {
        clock.now += DAY_MS;
        if ((await saves.purge()).length > 0) return day;
      }
    };
    return { saves, clock, pass };
  }

  test("stays 30 days, and goes soon after", async () => {
    expect(await (await deleted()).pass(40)).toBe(32);
  });

  test.each([365, -365, 0.9])(
    "stays its 30 days although the clock jumps by %d days",
    async (days) => {
      const { saves, clock, pass } = await deleted();
      await pass(10);
      clock.now += days * DAY_MS;
      expect([await saves.purge(), await pass(20)]).toEqual([[], undefined]);
      clock.now -= days * DAY_MS;
      expect(await saves.purge()).toEqual([]);
      expect(await pass(40)).toBeDefined();
    },
  );
});
