import { setTimeout as delay } from "node:timers/promises";
import { defineRoom } from "@colyseus/core";
import { expect, it } from "vitest";
import { nodeDisk } from "../../../server/durable/index.ts";
import { diskError } from "../../support/records.ts";
import { until } from "../../support/until.ts";
import { comeBack, durableHost, next, roundTrip, serverSide } from "./host.ts";
import { table } from "./table.ts";

/** A real disk whose writes wait between `stall` and `resume`. */
function stallingDisk() {
  const control = { stalled: undefined, resume() {}, writes: 0 };
  const open = async (...args) => {
    const file = await nodeDisk.open(...args);
    const write = async (bytes, position) => {
      control.writes++;
      await control.stalled;
      return file.write(bytes, position);
    };
    return { ...file, write };
  };
  return Object.assign(control, {
    fail() {
      control.stalled = Promise.reject(diskError("EIO"));
      control.stalled.catch(() => {});
    },
    disk: { ...nodeDisk, open },
    stall() {
      control.stalled = new Promise((resolve) => Object.assign(control, { resume: resolve }));
    },
  });
}

async function sitDown(options = {}) {
  const store = stallingDisk();
  const stage = await durableHost({ table: defineRoom(table(options)) }, { disk: store.disk });
  const ann = await stage.enter("create", "table");
  serverSide(ann).broadcastPatch();
  await roundTrip(ann);
  const heard = [];
  ann.onMessage("*", (type) => heard.push(type));
  ann.onStateChange(({ moves }) => heard.push(moves));
  return { store, stage, ann, heard, room: serverSide(ann) };
}

it("patches, messages, replies and a kick wait for the disk, and then come in order", async () => {
  const { store, ann, heard, room } = await sitDown();
  store.stall();
  const reply = ann.request("move").then((moves) => heard.push(`reply ${moves}`));
  await until(() => room.state.moves === 1);
  for (const moves of [2, 3]) {
    room.state.moves = moves;
    room.broadcastPatch();
    room.broadcast(`after ${moves}`);
  }
  room.clients[0].leave(4555);
  ann.send("move");
  const left = next(ann.onLeave);
  await delay(200);
  expect([heard, ann.connection.isOpen, room.state.moves]).toEqual([[], true, 3]);

  store.resume();
  expect((await left)[0]).toBe(4555);
  await reply;
  expect(heard).toContain("reply 1");
  expect(heard.filter((it) => it !== 1 && it !== "reply 1")).toEqual([2, "after 2", 3, "after 3"]);
});

it("a message that shows only a server-only change waits too, and one that shows none does not", async () => {
  const { store, ann, heard, room } = await sitDown();
  store.stall();
  room.broadcast("chat");
  await until(() => heard.includes("chat"));
  room.clients[0].send(`card ${room.deck.pop()}`);
  await delay(200);
  expect(heard).toEqual(["chat"]);
  store.resume();
  await roundTrip(ann);
  expect(heard).toHaveLength(2);
});

it("a change that is sent to nobody is stored without a call, and an idle room writes nothing", async () => {
  const { store, stage, room } = await sitDown();
  room.deck = ["secret"];
  const stored = async () =>
    JSON.stringify((await stage.rooms.saves.readStored(room.roomId)).document);
  await until(async () => (await stored()).includes("secret"), { everyMs: 50 });
  const { writes } = store;
  await delay(1200);
  expect(store.writes).toBe(writes);
});

it("past its bound a stalled room lets its clients go, and they return once the disk does", async () => {
  const { store, stage, ann, heard, room } = await sitDown({ maxHeldBytes: 100_000 });
  room.broadcast("burst", "x".repeat(500_000));
  await until(() => heard.includes("burst"));

  store.stall();
  room.state.moves = 1;
  room.clock.setInterval(() => room.broadcast("bulk", "x".repeat(20_000)), 10);
  await comeBack([ann], async () => {
    await next(ann.onDrop);
    await until(() => ann.reconnection.retryCount > 2);
    store.resume();
  });
  expect(heard).toEqual(["burst", 1]);
  expect(stage.errors).toEqual([expect.stringContaining("stalled")]);
});

it("a shutdown does not wait for ever on a failing disk, and shows nothing that it could not store", async () => {
  const { store, stage, ann, heard, room } = await sitDown();
  room.state.moves = 1;
  await until(() => heard.includes(1));
  store.fail();
  room.state.moves = 2;
  room.broadcastPatch();
  const dropped = next(ann.onDrop);
  await stage.server.gracefullyShutdown(false);
  expect([(await dropped)[0], heard]).toEqual([4010, [1]]);
  expect(stage.errors).toContainEqual(expect.stringContaining("last write did not land"));
});
