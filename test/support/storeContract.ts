import { beforeEach, describe, expect, onTestFinished, test } from "vitest";
import { z } from "zod";
import { copyStore, retained, SaveEngine, type SaveStore } from "../../server/durable/storage.ts";
import { claim, commit, record, sequencesOf } from "./records.ts";

type Open = (options?: { readOnly?: boolean }) => Promise<SaveStore>;

const refusal = (call) => call.then(() => "no refusal").catch(({ code }) => code);
const plain = (records) =>
  records.map(({ header: { run, ...header }, document }) => ({ header, json: String(document) }));

/** What every `SaveStore` must do. `newPlace` makes an empty place and gives the way to open it. */
export function storeContract(name: string, newPlace: () => Promise<Open>) {
  describe(name, () => {
    let place: Open;
    let store: SaveStore;
    async function open(options = {}, where = place) {
      const opened = await where(options);
      onTestFinished(() => opened.close());
      return opened;
    }
    async function hold(id, work) {
      const held = claim();
      const writer = await store.acquire(id, held);
      const stored = await writer.read();
      await Promise.resolve(work(writer, stored, held.run)).finally(() => writer.release());
    }
    const write = (...records) =>
      hold("game", async (writer) => {
        for (const each of records) await writer.write(each);
      });
    const shelfOf = (name, of = store) => new SaveEngine({ store: of })[name](z.unknown());
    const append = async (writer, ...commits) =>
      (await store.append([{ writer, commits }])).get(writer);
    const current = async (id = "game", of = store) =>
      (await new SaveEngine({ store: of }).readStored(id)).document.world.sequence;
    const listed = async () => sequencesOf((await store.read("game", "all")).records);

    beforeEach(async () => {
      place = await newPlace();
      store = await open();
      await store.create("game", { records: [record(1, "start")], attachment: '{"owner":"ann"}' });
    });

    test("gives back every byte of a record, also after it is closed and opened again", async () => {
      const header = { place: 'a "door"\n\t', by: "Åsa 🐟", summary: { gold: [1.5, null] } };
      const written = record(2, "door", header, '\u0000\u2028\ud800 ,\t"document": é🐟 ');
      await write(written);
      await store.close();
      store = await open();
      const { records, damage } = await store.read("game", "all");
      expect([plain(records), damage]).toEqual([plain([written, record(1, "start")]), []]);
      expect((await store.read("game", "none")).records[0].header).toEqual(written.header);
      await hold("game", (_, { records }) => expect(plain([records[0]])).toEqual(plain([written])));
    });

    test("lists an autosave only while it is the newest record, whatever the clock says", async () => {
      await write(record(2), record(3, undefined, { savedAt: -5 }));
      expect(await listed()).toEqual([3, 1]);
      await write(record(4, "door", { savedAt: -9 }));
      expect(await listed()).toEqual([4, 1]);
      await write(record(7));
      expect(await listed()).toEqual([7, 4, 1]);
    });

    test("asked for one record, gives its text and the headers of all", async () => {
      const records = [record(4), record(3, "door"), record(2, "door")];
      await write(...records.toReversed());
      for (const [index, wanted] of ["newest", 3, 2].entries()) {
        const found = (await store.read("game", wanted)).records;
        expect(sequencesOf(found)).toEqual([4, 3, 2, 1]);
        expect(found[index].document).toEqual(records[index].document);
      }
    });

    test("keeps the history that the retention rules name", async () => {
      const doors = Array.from({ length: 80 }, (_, index) =>
        record(index + 3, "door", index % 10 === 9 ? { replaces: index + 2 } : {}),
      );
      const all = [record(2, "manual", { by: "ann" }), ...doors];
      await write(...all);
      expect(await listed()).toEqual(sequencesOf(retained(all.toReversed())));
      expect(await listed()).toHaveLength(21);
    });

    test("stores the commits of several saves in one batch, and gives them to every reader", async () => {
      await store.create("other", { records: [record(1, "start")] });
      const reader = await open({ readOnly: true });
      await hold("game", (game) =>
        hold("other", async (other) => {
          const refusals = await store.append([
            { writer: game, commits: [commit(1, "a"), commit(2, "\u0000🐟\n")] },
            { writer: other, commits: [commit(1, "b")] },
          ]);
          expect(refusals.size).toBe(0);
          expect([await current(), await current("other", reader)]).toEqual(["\u0000🐟\n", "b"]);
          await append(other, commit(2, "c"));
          expect(await current("other", reader)).toBe("c");
          expect((await reader.read("game", "none")).commits.at(-1).header).toEqual({ savedAt: 2 });
        }),
      );
      await hold("game", (writer, { commits }) => {
        expect(commits.map(({ number }) => number)).toEqual([1, 2]);
        return append(writer, commit(3, "d"));
      });
      await store.close();
      store = await open();
      expect([await current(), await current("other")]).toEqual(["d", "c"]);
    });

    test("applies to a record only the commits that it does not hold", async () => {
      await hold("game", async (writer, _, run) => {
        await append(writer, commit(1, "a"), commit(2, "b"), commit(3, "c"));
        await writer.write(record(2, "door", { commit: 2, run }));
        const { commits } = await store.read("game", "newest");
        expect([commits.map(({ number }) => number), await current()]).toEqual([[3], "c"]);
        await writer.write(record(3, undefined, { commit: 3, run }));
        expect([(await store.read("game", "newest")).commits, await current()]).toEqual([[], 3]);
      });
    });

    test("takes a checkpoint that comes late, and one that amends another", async () => {
      await write(record(3), record(2, "door"), record(2, "door", { name: "Before Zeus" }));
      const { records } = await store.read("game", "none");
      expect([sequencesOf(records), records[1].header.name]).toEqual([[3, 2, 1], "Before Zeus"]);
    });

    test("keeps commits through a deletion and in a copy", async () => {
      await hold("game", (writer) => append(writer, commit(1, "kept")));
      const copy = await open({}, await newPlace());
      await copyStore(store, copy);
      await hold("game", (writer) => writer.delete(1000));
      await store.undelete("game");
      expect([await current(), await current("game", copy)]).toEqual(["kept", "kept"]);
    });

    test("creates a save once, however many try, and never without a record", async () => {
      const create = (sequence) => store.create("new", { records: [record(sequence, "start")] });
      const outcomes = await Promise.all([1, 2, 3].map((each) => refusal(create(each))));
      expect(outcomes.toSorted()).toEqual(["exists", "exists", "no refusal"]);
      const winner = outcomes.indexOf("no refusal") + 1;
      expect(sequencesOf((await store.read("new", "all")).records)).toEqual([winner]);
      expect(await refusal(store.create("empty", { records: [] }))).toBe("invalid");
      expect(await store.ids("present")).toEqual(["game", "new"]);
    });

    test("keeps apart ids that look like paths or differ only in case", async () => {
      const ids = ["..", "../game", "Game", "a/b", "a%2fb", "it's", "X".repeat(80)];
      for (const id of ids) {
        await store.create(id, { records: [record(1, "start", { place: id })] });
        await shelfOf("entries").write(id, id);
      }
      for (const id of ids) {
        expect((await store.read(id, "all")).records[0].header.place).toBe(id);
        expect(await shelfOf("entries").read(id)).toBe(id);
      }
      expect((await store.ids("present")).toSorted()).toEqual([...ids, "game"].sort());
      expect((await store.values.keys()).toSorted()).toEqual(ids.toSorted());
    });

    test("finds nothing where there is no save", async () => {
      const reads = [store.read("x", "all"), store.read("x", "none"), store.holderOf("x")];
      expect(await Promise.all(reads)).toEqual([undefined, undefined, undefined]);
      expect(await shelfOf("attachments").read("x")).toBeUndefined();
      expect(await refusal(store.acquire("x", claim()))).toBe("not-found");
      expect(await refusal(shelfOf("attachments").write("x", 1))).toBe("not-found");
      expect(await refusal(store.undelete("x"))).toBe("not-found");
      expect(await refusal(store.undelete("game"))).toBe("not-found");
    });

    test("lets one holder write at a time, and refuses the last one afterwards", async () => {
      const first = await store.acquire("game", claim("first"));
      await first.read();
      expect(await refusal(store.acquire("game", claim("second")))).toBe("held");
      expect(await store.holderOf("game")).toBe("first");
      await first.release();
      expect(await store.holderOf("game")).toBeUndefined();
      await hold("game", async () => {
        expect(await refusal(first.write(record(2)))).toBe("ownership-lost");
        expect((await append(first, commit(1))).code).toBe("ownership-lost");
        expect(await refusal(first.delete(1))).toBe("ownership-lost");
        await first.release();
        expect(await store.holderOf("game")).toBe("room");
      });
      expect(await listed()).toEqual([1]);
    });

    test("hides a deleted save, keeps its id taken, and brings it back whole", async () => {
      await write(record(2, "door"), record(3));
      await hold("game", (writer) => writer.delete(1000));
      expect([await store.ids("present"), await store.ids("deleted")]).toEqual([[], ["game"]]);
      expect((await store.read("game", "all")).deletedAt).toBe(1000);
      expect(await refusal(store.acquire("game", claim()))).toBe("not-found");
      expect(await refusal(store.create("game", { records: [record(1)] }))).toBe("exists");
      expect(await shelfOf("attachments").read("game")).toEqual({ owner: "ann" });
      await store.undelete("game");
      expect((await store.read("game", "all")).deletedAt).toBeUndefined();
      expect(await store.purge(2000)).toEqual([]);
      expect(await listed()).toEqual([3, 2, 1]);
    });

    test("purges only what was deleted before the given time, attachment and all", async () => {
      await store.create("later", { records: [record(1, "start")], deletedAt: 2000 });
      await hold("game", (writer) => writer.delete(1999));
      expect(await store.purge(2000, "later")).toEqual([]);
      expect(await store.purge(2000)).toEqual(["game"]);
      expect(await store.ids("deleted")).toEqual(["later"]);
      await store.create("game", { records: [record(5, "start")] });
      expect([await listed(), await shelfOf("attachments").read("game")]).toEqual([[5], undefined]);
    });

    describe.each(["attachments", "entries"])("in its %s", (shelf) => {
      test("tells 0, false and null from no value", async () => {
        for (const value of [0, false, null, "", { list: ["\u0000"] }, undefined]) {
          expect(await shelfOf(shelf).update("game", () => value)).toEqual(value);
          expect(await shelfOf(shelf).read("game")).toEqual(value);
        }
      });

      test("loses no simultaneous update, and makes none that throws", async () => {
        await shelfOf(shelf).write("game", 0);
        const add = () => shelfOf(shelf).update("game", (count) => count + 1);
        await Promise.all(Array.from({ length: 10 }, add));
        const refuse = () => {
          throw new Error("no");
        };
        await expect(shelfOf(shelf).update("game", refuse)).rejects.toThrow("no");
        expect(await shelfOf(shelf).read("game")).toBe(10);
      });
    });

    test("opened read-only, sees the writer's records and refuses every change", async () => {
      const reader = await open({ readOnly: true });
      await store.create("gone", { records: [record(1, "start")], deletedAt: 0 });
      await write(record(2));
      expect(sequencesOf((await reader.read("game", "all")).records)).toEqual([2, 1]);
      const changes = [
        reader.create("new", { records: [record(1)] }),
        reader.acquire("game", claim()),
        shelfOf("attachments", reader).write("game", 1),
        shelfOf("entries", reader).update("key", () => 1),
        reader.undelete("game"),
        reader.purge(1),
        reader.probe(),
      ];
      expect(new Set(await Promise.all(changes.map(refusal)))).toEqual(new Set(["read-only"]));
    });

    test("takes a test write until it is closed", async () => {
      expect(await refusal(store.probe())).toBe("no refusal");
      await store.close();
      expect(await refusal(store.probe())).toBe("unavailable");
    });

    test("is copied whole, and a second copy overwrites nothing", async () => {
      await write(record(2, "door"), record(3));
      await store.create("gone", { records: [record(1, "start")], deletedAt: 7 });
      await shelfOf("entries").write("count", 0);
      const copy = await open({}, await newPlace());
      expect(await copyStore(store, copy)).toEqual({ saves: 2, entries: 1, skipped: [] });
      expect(plain((await copy.read("game", "all")).records)).toEqual(
        plain((await store.read("game", "all")).records),
      );
      expect(await shelfOf("attachments", copy).read("game")).toEqual({ owner: "ann" });
      expect((await copy.read("gone", "all")).deletedAt).toBe(7);
      const again = await copyStore(store, copy);
      expect([again.saves, again.entries, again.skipped.length]).toEqual([0, 0, 3]);
    });
  });
}
