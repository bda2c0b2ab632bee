import { once } from "node:events";
import { matchMaker } from "@colyseus/core";
import fc from "fast-check";
import { afterAll, beforeAll, expect, test } from "vitest";
import { WebSocket } from "ws";
import { ACTIONS } from "../../shared/protocol/actions.ts";
import { LIMITS } from "../../shared/protocol/limits.ts";
import { TestServer } from "../support/server.ts";
import { Table } from "../support/table.ts";
import { until } from "../support/until.ts";

let server = null;
let table = null;
let friend = null;
beforeAll(async () => {
  server = await TestServer.start();
  table = await Table.lay(server, 2);
  await (await table.sit(1)).leave();
  friend = await table.sit(0);
});
afterAll(async () => {
  await table.clear();
  await server.close();
});

const room = () => matchMaker.getLocalRoomById(friend.room.roomId);
const belongings = () =>
  Object.values(room().loop.game.capture().characters).map(({ gold, inventory, level }) => ({
    gold,
    inventory,
    level,
  }));

async function openSocket() {
  const { processId, roomId, sessionId } = await table.apis[1].seat(table.id);
  return new WebSocket(`${server.url}/${processId}/${roomId}?sessionId=${sessionId}`);
}

/** A member's socket with no SDK in the way. */
async function bareSocket() {
  const socket = await openSocket();
  const [joined] = await once(socket, "message");
  socket.send(joined.subarray(0, 1));
  return socket;
}

function expectFriendUnharmed(before) {
  expect(friend).toMatchObject({ status: "playing", rejoins: 0 });
  expect(belongings()).toEqual(before);
}

test("any bytes on a socket harm nobody but their sender", async () => {
  const before = belongings();
  const text = fc.constantFrom("act", "pause", "__proto__", "constructor", "toString", "*");
  const named = text.map((name) => [0xa0 + name.length, ...Buffer.from(name)]);
  const frame = fc
    .tuple(
      fc.integer({ min: 9, max: 23 }),
      fc.oneof(named, fc.constant([0]), fc.constant([])),
      fc.uint8Array({ maxLength: 12 }),
    )
    .map(([code, type, rest]) => Uint8Array.of(code, ...type, ...rest));
  const frames = fc.array(fc.oneof(frame, frame, fc.uint8Array({ maxLength: 6 })), {
    minLength: 1,
    maxLength: 3,
  });
  const property = fc.asyncProperty(frames, async (messages) => {
    const socket = await bareSocket();
    for (const message of messages) socket.send(message);
    socket.close();
    await once(socket, "close");
    expectFriendUnharmed(before);
  });
  await fc.assert(property, { seed: 6, numRuns: 300 });
});

test("a malformed request gets an error and changes nothing", async () => {
  const before = belongings();
  const types = Object.keys(ACTIONS);
  const nearMiss = fc.record({
    type: fc.constantFrom(...types),
    slot: fc.oneof(fc.integer(), fc.double(), fc.string()),
    id: fc.jsonValue({ maxDepth: 1 }),
  });
  const payloads = fc.sample(fc.oneof(nearMiss, fc.jsonValue({ maxDepth: 2 })), {
    seed: 7,
    numRuns: 50,
  });
  const sender = await table.sit(1);
  for (const payload of payloads) {
    await expect(sender.room.request("act", payload)).rejects.toThrow();
    await expect(sender.room.request("pause", [payload])).rejects.toThrow();
  }
  expect(await sender.act({ type: "tp", level: "level3" })).toMatchObject({ ok: false });
  await sender.leave();
  expectFriendUnharmed(before);
});

test("a message past the size limit, and a flood past the rate limit, close the sender's socket", async () => {
  const before = belongings();
  const large = await bareSocket();
  large.send(new Uint8Array(LIMITS.messageBytes + 1));
  expect((await once(large, "close"))[0]).toBe(1009);

  const flood = await bareSocket();
  const heartbeat = Uint8Array.of(17, 0, 1, 0);
  for (let count = 0; count < 3 * LIMITS.messagesPerSecond; count++) flood.send(heartbeat);
  expect((await once(flood, "close"))[0]).toBe(4002);
  expectFriendUnharmed(before);
});

test("a client that stops reading is dropped once its queue passes the limit", async () => {
  const socket = await bareSocket();
  await until(() => room().loop.players.length === 2);
  socket.pause();
  const { client } = room().loop.players[1];
  // Keeps it clear of the ping check, which would also drop it, but much later.
  const alive = setInterval(() => socket.pong(), 100);
  while (client.ref.bufferedAmount <= LIMITS.queuedBytes) client.raw(new Uint8Array(65_536));
  await until(() => room().loop.players.length === 1);
  clearInterval(alive);
  socket.terminate();
  expect(friend.status).toBe("playing");
});

test("a socket cut at any moment of joining leaves no ghost and no blank character", async () => {
  const before = belongings();
  for (const moment of ["upgrade", "open", "message"]) {
    const socket = await openSocket();
    socket.on("error", () => {});
    await once(socket, moment);
    socket.terminate();
  }
  const back = await table.sit(1);
  expect(room().loop.players).toHaveLength(2);
  await back.leave();
  expectFriendUnharmed(before);
});
