import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, beforeEach, describe, expect, it, vi } from "vitest";
import { hashOf } from "../../server/access/secrets.ts";
import { nodeDisk } from "../../server/durable/index.ts";
import { CHECKPOINT_KINDS } from "../../shared/protocol/http.ts";
import { TestServer } from "../support/server.ts";
import { filesIn, outcomeOf, partyOf, play } from "../support/serverRequests.ts";
import { until } from "../support/until.ts";

let server: TestServer;
let ann: ReturnType<TestServer["newPlayer"]>;
beforeEach(async () => {
  server = await TestServer.start({ debug: true });
  ann = server.newPlayer();
});
afterEach(() => {
  vi.restoreAllMocks();
  return server.close();
});

const newGame = (name, more = {}) => ann.newGame({ playerName: "Ann", name, ...more });
const slotNames = async () => (await ann.games()).slots.map((game) => game?.name ?? null);
const entryPath = () => join(server.saves, "entries", `player-${hashOf(ann.secret)}.json`);

/** Spends gold, and waits until the player sees that. */
async function spend(session) {
  const { gold } = session.sheet;
  expect(await session.act({ type: "buyUpgrade", id: "endurance" })).toMatchObject({ ok: true });
  await until(() => session.sheet.gold < gold);
  return session.sheet.gold;
}

describe("slots", () => {
  it("show each game's level, difficulty and party after a restart", async () => {
    const { id } = await newGame("Hard one", { slot: 2, difficulty: "HARD" });
    await newGame("First free");
    const session = await play(ann, id);
    await session.act({ type: "tp", level: "level3" });
    await session.leave();
    await server.restart();
    expect((await ann.games()).slots).toMatchObject([
      { name: "First free", level: "level1", difficulty: "NORMAL" },
      null,
      { id, level: "level3", difficulty: "HARD", party: ["Ann"], status: "ok", completed: false },
      null,
    ]);
  });

  it("are never overwritten or overfilled, however many requests come at once", async () => {
    const ask = (count, more) =>
      Promise.all(Array.from({ length: count }, () => outcomeOf(newGame("Game", more))));
    expect((await ask(3, { slot: 1 })).sort()).toEqual(["no_free_slot", "no_free_slot", "ok"]);
    expect((await ask(9)).filter((outcome) => outcome === "ok")).toHaveLength(3);
    expect(await slotNames()).toEqual(["Game", "Game", "Game", "Game"]);
    await expect(newGame("Fifth")).rejects.toThrow("All 4 slots are taken");
    await expect(newGame("Fifth", { slot: 4 })).rejects.toThrow("There are only 4 slots");
  });

  it("keep every game when the host lowers their number", async () => {
    await newGame("One");
    await newGame("Two", { slot: 3 });
    await server.restart({ slots: 1 });
    expect(await slotNames()).toEqual(["One", "Two"]);
    expect(await outcomeOf(newGame("Three"))).toBe("no_free_slot");
  });

  it("are listed without reading anyone else's save", async () => {
    const { id } = await newGame("Mine");
    await Promise.all([1, 2, 3].map(() => server.newPlayer().newGame({ playerName: "Other" })));
    const reads = [vi.spyOn(nodeDisk, "read"), vi.spyOn(nodeDisk, "list")];
    await ann.games();
    const paths = reads.flatMap(({ mock }) => mock.calls.map(([path]) => path));
    expect(paths.filter((path) => !path.includes(id))).toEqual([entryPath()]);
  });

  it("lose no game and no slot when the writes of a new game stop at any point", async () => {
    const { rename } = nodeDisk;
    for (let allowed = 0; allowed < 3; allowed++) {
      ann = server.newPlayer();
      let renames = 0;
      const disk = vi.spyOn(nodeDisk, "rename").mockImplementation(async (from, to) => {
        if (renames++ >= allowed) throw new Error("the power is off");
        return rename(from, to);
      });
      expect(await outcomeOf(newGame("Cut short"))).toBe("unavailable");
      disk.mockRestore();
      await server.stop();
      // What the next process, which begins later, would make of a slot left spoken for.
      const clock = vi.spyOn(performance, "timeOrigin", "get").mockReturnValue(Date.now());
      await server.restart();
      await newGame("Next");
      const names = allowed === 2 ? ["Cut short", "Next"] : ["Next", null];
      expect(await slotNames()).toEqual([...names, null, null]);
      clock.mockRestore();
    }
  });
});

describe("Continue", () => {
  it("starts a new game when there is no save, and only one for a double click", async () => {
    const [first, second] = await Promise.all([ann.continueGame("Ann"), ann.continueGame("Ann")]);
    expect(second.id).toBe(first.id);
    expect(await slotNames()).toEqual(["Ann's ascent", null, null, null]);
  });

  it("opens the game played last as it was left, after a restart", async () => {
    const { id } = await newGame("Older");
    const newer = await newGame("Newer");
    const session = await play(ann, id);
    const gold = await spend(session);
    await session.leave();
    await server.restart();
    expect((await ann.continueGame("Ann")).id).toBe(id);
    const resumed = await play(ann, id);
    expect(resumed.sheet.gold).toBe(gold);
    await resumed.leave();
    await ann.deleteGame(id);
    expect((await ann.continueGame("Ann")).id).toBe(newer.id);
  });
});

describe("history", () => {
  it("moves the connected party and the world two checkpoints back, and undoes that", async () => {
    const bo = server.newPlayer();
    const [{ id }] = await partyOf(ann, bo);
    const [owner, guest] = await Promise.all([play(ann, id), play(bo, id)]);
    const seen = () => ({
      gold: [owner.sheet.gold, guest.sheet.gold],
      levels: [owner.level?.id, guest.level?.id],
      onTheGround: [...owner.stage.pickups.keys()].length,
    });
    await owner.save();
    const early = seen();
    await spend(owner);
    await guest.save();
    await spend(guest);
    for (const session of [owner, guest]) await session.act({ type: "tp", level: "level3" });
    await until(() => seen().levels.every((level) => level === "level3"));
    await owner.save();
    const late = seen();

    const history = await ann.history(id);
    expect(history.map(({ kind, by }) => [kind, by])).toEqual([
      ["manual", "Owner"],
      ["manual", "Guest 1"],
      ["manual", "Owner"],
      ["start", null],
    ]);
    await ann.restore(id, history[2].id);
    await expect.poll(seen).toEqual(early);
    expect(owner.rejoins + guest.rejoins).toBe(0);

    await server.restart();
    await until(() => owner.rejoins && guest.rejoins);
    await ann.restore(id, (await ann.history(id)).find(({ kind }) => kind === "undo").id);
    await expect.poll(seen).toEqual(late);
    await Promise.all([owner.leave(), guest.leave()]);
  });

  it("refuses a checkpoint that it does not hold", async () => {
    const { id } = await newGame("Game");
    for (const checkpoint of ["99", "-1", "", "1.0"]) {
      expect(await outcomeOf(ann.restore(id, checkpoint))).toBe("not_found");
    }
    expect(await ann.history(id)).toHaveLength(1);
  });

  it("undoes a Restart, which keeps the game's settings", async () => {
    const { id } = await newGame("Game", { difficulty: "EASY", labyrinthSeed: "minos" });
    const session = await play(ann, id);
    const startingGold = session.sheet.gold;
    const gold = await spend(session);
    await ann.restart(id);
    await until(() => session.sheet.gold === startingGold);
    expect(session.state.world).toMatchObject({ difficulty: "EASY", labyrinthSeed: "minos" });
    await session.leave();
    await server.restart();
    const [restart, undo] = await ann.history(id);
    expect([restart.kind, undo.kind]).toEqual(["restart", "undo"]);
    await ann.restore(id, undo.id);
    const resumed = await play(ann, id);
    expect(resumed.sheet.gold).toBe(gold);
    await resumed.leave();
  });
});

describe("a deleted game", () => {
  it("sends its players away, and comes back whole in its slot after a restart", async () => {
    const bo = server.newPlayer();
    await newGame("Other");
    const [{ id }] = await partyOf(ann, bo);
    const session = await play(bo, id);
    const gold = await spend(session);
    await ann.deleteGame(id);
    await until(() => session.ending?.reason === "deleted");
    await server.restart();
    expect(await slotNames()).toEqual(["Other", null, null, null]);
    expect((await ann.games()).deleted).toMatchObject([{ id, deletedAt: expect.any(Number) }]);
    expect(await bo.games()).toMatchObject({ invited: [], deleted: [] });
    await expect(bo.seat(id)).rejects.toThrow("This game has been deleted.");

    await Promise.all([ann.undelete(id), ann.undelete(id)]);
    expect(await slotNames()).toEqual(["Other", "Owner's ascent", null, null]);
    const resumed = await play(bo, (await bo.continueGame("Bo")).id);
    expect(resumed.sheet.gold).toBe(gold);
    await resumed.leave();
  });

  it("stays listed whatever is deleted after it, up to a limit on starting more", async () => {
    const ids = [];
    for (let count = 0; count < 100; count++) {
      ids.push((await newGame(`Game ${count}`)).id);
      await ann.deleteGame(ids.at(-1));
    }
    await expect(newGame("One more")).rejects.toThrow("100 recently deleted games");
    expect((await ann.games()).deleted.map(({ id }) => id).sort()).toEqual(ids.toSorted());
    await ann.undelete(ids[0]);
    expect(await slotNames()).toEqual(["Game 0", null, null, null]);
  });

  it("comes back to a guest who has started other games since", async () => {
    const bo = server.newPlayer();
    const [{ id }] = await partyOf(ann, bo);
    await ann.deleteGame(id);
    await partyOf(bo);
    await ann.undelete(id);
    expect((await bo.games()).invited).toMatchObject([{ id }]);
  });

  it("and a new game cannot both take the last slot", async () => {
    await server.restart({ slots: 1 });
    const { id } = await newGame("Old");
    await ann.deleteGame(id);
    const outcomes = await Promise.all([ann.undelete(id), newGame("New")].map(outcomeOf));
    expect(outcomes.sort()).toEqual(["no_free_slot", "ok"]);
    expect(await slotNames()).toHaveLength(1);
  });
});

describe("a damaged game", () => {
  it.each([
    ["empty", () => ""],
    ["null", () => "null"],
    ["{}", () => "{}"],
    ["half there", (text) => text.slice(0, text.length / 2)],
  ])("whose records are %s is named, keeps its slot and harms no other", async (_, damage) => {
    const sound = await newGame("Sound");
    const { id } = await newGame("Broken");
    await server.stop();
    const folder = join(server.saves, "games", id);
    for (const [path, text] of Object.entries(filesIn(folder))) {
      if (!path.endsWith("attachment.json")) writeFileSync(path, damage(text));
    }
    const before = filesIn(folder);
    await server.restart();

    expect((await ann.games()).slots[1]).toMatchObject({ name: "Broken", status: "damaged" });
    await expect(ann.continueGame("Ann")).rejects.toThrow('"Broken" in slot 2 cannot be opened');
    expect(await outcomeOf(ann.seat(id))).toBe("damaged");
    expect(await outcomeOf(ann.restart(id))).toBe("damaged");
    expect(await outcomeOf(newGame("Usurper", { slot: 1 }))).toBe("no_free_slot");
    await newGame("Next");
    await (await play(ann, sound.id)).leave();
    expect(await slotNames()).toEqual(["Sound", "Broken", "Next", null]);
    expect(filesIn(folder)).toEqual(before);
    await ann.deleteGame(id);
    expect(await slotNames()).toEqual(["Sound", null, "Next", null]);
  });

  it("keeps its slot when even its list of members is gone", async () => {
    const { id } = await newGame("Game");
    rmSync(join(server.saves, "games", id, "attachment.json"));
    expect((await ann.games()).slots[0]).toMatchObject({ id, status: "damaged", owned: true });
    await expect(ann.seat(id)).rejects.toThrow("ascent saves link");
  });

  it("can be deleted without its list of members, but only by its owner", async () => {
    const former = server.newPlayer();
    const [{ id }, { memberId }] = await partyOf(former, ann);
    await former.handOver(id, memberId);
    await ann.takeOver(id);
    writeFileSync(join(server.saves, "games", id, "attachment.json"), "{");
    expect(await outcomeOf(server.newPlayer().deleteGame(id))).not.toBe("ok");
    await former.deleteGame(id);
    expect(await former.games()).toMatchObject({ invited: [], deleted: [] });
    expect((await ann.games()).slots[0]).toMatchObject({ id, status: "damaged" });

    await ann.deleteGame(id);
    expect(await ann.games()).toMatchObject({ slots: [null, null, null, null], deleted: [{ id }] });
    expect(await outcomeOf(former.undelete(id))).not.toBe("ok");
    await ann.undelete(id);
    expect((await ann.games()).slots[0]).toMatchObject({ id });
  });

  it("whose history is lost lists only kinds of checkpoint that the page knows", async () => {
    const { id } = await newGame("Game");
    const before = await play(ann, id);
    await spend(before);
    await before.leave();
    await server.stop();
    rmSync(join(server.saves, "games", id, "checkpoints.jsonl"));
    await server.restart();
    const after = await play(ann, id);
    await after.save();
    await after.leave();
    const kinds = (await ann.history(id)).map(({ kind }) => kind);
    expect(kinds).toEqual(["manual", "recovered"]);
    expect(CHECKPOINT_KINDS).toEqual(expect.arrayContaining(kinds));
  });

  it("is not what a damaged list of games makes: the list is rebuilt", async () => {
    await newGame("Mine");
    const [{ id }] = await partyOf(server.newPlayer(), ann);
    expect(existsSync(entryPath())).toBe(true);
    writeFileSync(entryPath(), readFileSync(entryPath()).subarray(9));
    expect(await slotNames()).toEqual(["Mine", null, null, null]);
    expect((await ann.games()).invited).toMatchObject([{ id }]);
  });
});
