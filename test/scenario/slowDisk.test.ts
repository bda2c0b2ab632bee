import { setTimeout as delay } from "node:timers/promises";
import { matchMaker } from "@colyseus/core";
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { openSaves } from "../../server/access/openSaves.ts";
import { Saves } from "../../server/durable/index.ts";
import { TestServer } from "../support/server.ts";
import { Table } from "../support/table.ts";
import { troubledDisk } from "../support/troubledDisk.ts";
import { until } from "../support/until.ts";

let server = null;
let table = null;
let disk = null;
beforeEach(async () => {
  disk = troubledDisk();
  server = await TestServer.start({ debug: true });
  table = await Table.lay(server, 4);
});
afterEach(async () => {
  disk.release();
  await table.clear();
  await server.close();
});

const roomOf = (session) => matchMaker.getLocalRoomById(session.room.roomId);
const sitAll = () => Promise.all([0, 1, 2, 3].map((index) => table.sit(index)));
const recordWrites = () =>
  disk.writes.filter((path) => /autosave|checkpoints|journal/.test(path)).length;
const savedGold = async ({ memberId }, at = table) => (await at.saved()).characters[memberId].gold;

function setGold(session, gold) {
  const { game } = roomOf(session).loop;
  game.character(session.memberId).gold = gold;
}

/** Makes every load of a save wait for `wait`. */
function slowLoads(wait) {
  const { open } = Saves.prototype;
  const loads = vi.spyOn(Saves.prototype, "open").mockImplementation(async function (...args) {
    const save = await open.apply(this, args);
    await wait();
    return save;
  });
  onTestFinished(() => loads.mockRestore());
  return loads;
}

test("four players who open a save that takes 1.5 s to load get one room and one load", async () => {
  const loads = slowLoads(() => delay(1500));
  const sessions = await sitAll();
  expect(new Set(sessions.map(({ room }) => room.roomId)).size).toBe(1);
  expect(loads).toHaveBeenCalledOnce();
  await until(() => sessions[0].stage.heroes.size === 4);
});

test("a rejoin during the final write waits for it, and sees it", async () => {
  const player = await table.sit(0);
  const { memberId } = player;
  await player.save();
  const oldRoom = roomOf(player);
  disk.hold();
  setGold(player, 777);
  const written = recordWrites();
  await player.leave();
  await until(() => recordWrites() > written);

  const asked = vi.spyOn(oldRoom.save.live, "admit");
  const back = table.approach(0);
  await delay(300);
  expect(back.status).toBe("connecting");
  disk.release();
  await until(() => back.sheet);
  expect([back.sheet.gold, asked.mock.calls]).toEqual([777, []]);
  await server.stop();
  expect(await savedGold({ memberId })).toBe(777);
});

test("a player who gives up during a slow load leaves no ghost and no blank character", async () => {
  const player = await table.sit(0);
  setGold(player, 555);
  await player.leave();
  await server.restart();
  let finishLoading = null;
  slowLoads(() => new Promise((resolve) => (finishLoading = resolve)));
  const quitter = table.approach(0);
  await until(() => finishLoading);
  await quitter.leave();
  finishLoading();
  const back = await table.sit(0);
  expect([back.sheet.gold, back.stage.heroes.size, back.rejoins]).toEqual([555, 1, 0]);
});

test("with every sync taking 200 ms, play goes on, writes coalesce, and a backlog shows", async () => {
  const sessions = await sitAll();
  const [player] = sessions;
  await player.save();
  disk.syncMs = () => 200;
  const before = recordWrites();
  const ticksByWrite = new Map();
  let gold = 0;
  const stopEarning = player.on("tick", () => {
    setGold(player, ++gold);
    ticksByWrite.set(recordWrites(), (ticksByWrite.get(recordWrites()) ?? 0) + 1);
  });
  await until(() => gold >= 30);
  stopEarning();
  await expect.poll(() => savedGold(player), { timeout: 20_000 }).toBe(gold);
  expect(recordWrites() - before).toBeLessThanOrEqual(gold / 2);
  expect(Math.max(...ticksByWrite.values())).toBeGreaterThanOrEqual(3);

  disk.syncMs = () => 700;
  const marks = new Set();
  player.on("tick", () => marks.add(player.state.saveMark));
  const outcomes = await Promise.all(sessions.map((session) => session.save()));
  expect(outcomes).toEqual(Array(4).fill({ ok: true }));
  await until(() => marks.has("behind") && player.state.saveMark === "saved");
});

test("while a write is stuck, ticks keep coming and nothing queues behind it", async () => {
  const player = await table.sit(0);
  await player.save();
  await until(() => player.state.saveMark === "saved");
  disk.hold();
  const before = recordWrites();
  let gold = 0;
  while (gold < 5 || player.state.saveMark !== "behind") {
    setGold(player, ++gold);
    const { step } = player.state;
    await until(() => player.state.step > step);
  }
  expect(recordWrites() - before).toBeLessThanOrEqual(1);
  disk.release();
  await until(() => player.state.saveMark === "saved");
  expect(await savedGold(player)).toBe(gold);
});

test("on a full disk players are told and play on, and it saves by itself once there is space", async () => {
  const player = await table.sit(0);
  setGold(player, 1);
  await player.save();
  disk.isFull = true;
  setGold(player, 2);
  expect(await player.save()).toMatchObject({
    ok: false,
    reason: expect.stringContaining("could not write"),
  });
  await until(() => player.state.saveMark === "failed");
  expect([await savedGold(player), (await fetch(`${server.url}/health`)).status]).toEqual([1, 503]);
  disk.isFull = false;
  await until(() => player.state.saveMark === "saved");
  expect([await savedGold(player), player.rejoins]).toEqual([2, 0]);
});

test("a rollback whose second write fails is not acknowledged, and reaches the disk once it can", async () => {
  const player = await table.sit(0);
  setGold(player, 1);
  await player.save();
  setGold(player, 2);
  const { save } = roomOf(player);
  const { onReplace } = save.listener;
  save.listener.onReplace = (undo) => {
    disk.isFull = true;
    onReplace(undo);
  };
  await expect(table.apis[0].restore(table.id, "latest")).rejects.toThrow();
  await until(() => player.sheet.gold === 1 && player.state.saveMark === "failed");
  expect(await savedGold(player)).toBe(2);
  disk.isFull = false;
  await until(() => player.state.saveMark === "saved");
  expect(await savedGold(player)).toBe(1);
});

test("a handler that awaits a failed checkpoint does not close its room", async () => {
  const player = await table.sit(0);
  const room = roomOf(player);
  room.onMessage("careless", () => room.save.checkpoint("door"));
  disk.isFull = true;
  setGold(player, 3);
  await expect(player.room.request("careless")).rejects.toThrow();
  disk.isFull = false;
  expect(await player.save()).toEqual({ ok: true });
  expect([await savedGold(player), player.rejoins]).toEqual([3, 0]);
});

test("a stop waits for every one of 100 changed games, however slow each write is", async () => {
  const games = [];
  for (let count = 0; count < 100; count++) {
    const api = server.newPlayer();
    const { id } = await api.newGame({ playerName: "P" });
    const room = matchMaker.getLocalRoomById((await api.seat(id)).roomId);
    room.autoDispose = false;
    games.push(room.save);
  }
  let writes = 0;
  disk.syncMs = () => (writes++ * 37) % 120;
  for (const { live } of games) live.world.playSteps = 4242;
  await server.stop();

  const saves = await openSaves({ saves: server.saves }, { readOnly: true });
  for (const { id } of games) {
    expect(saves.definition.restore((await saves.read(id)).document).world.playSteps).toBe(4242);
  }
  await saves.close();
});
