// The channel frames messages itself, so ws on the other end is the judge of every byte.
import { once } from "node:events";
import { closeSync, openSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import fc from "fast-check";
import { afterAll, beforeAll, expect, test } from "vitest";
// biome-ignore lint/correctness/noUnresolvedImports: ws exports Sender, but its types do not.
import { Sender, WebSocket } from "ws";
import { GameTransport } from "../../../server/room/transport.ts";
import { LIMITS } from "../../../shared/protocol/limits.ts";
import { MoveList } from "../../../shared/protocol/moves.ts";
import { decodeTick } from "../../../shared/protocol/tick.ts";
import { tempFolder } from "../../support/tempFolder.ts";
import { until } from "../../support/until.ts";

const INPUT = [17, 0];
const [CONTINUATION, BINARY, PING] = [0, 2, 9];
const http = createServer();
const transport = new GameTransport();
beforeAll(async () => {
  transport.wss.removeAllListeners("connection");
  transport.attachToServer(http);
  await once(http.listen(0, "127.0.0.1"), "listening");
});
afterAll(() => {
  for (const socket of transport.wss.clients) socket.terminate();
  http.close();
});

async function connect() {
  const client = new WebSocket(`ws://127.0.0.1:${http.address().port}`);
  const [[socket], [{ socket: tcp }]] = await Promise.all([
    once(transport.wss, "connection"),
    once(client, "upgrade"),
    once(client, "open"),
  ]);
  const [received, sent] = [[], []];
  socket.on("error", () => {}).on("message", (bytes) => received.push([...bytes]));
  socket.channel.readInput = (bytes, start, end) =>
    received.push([...INPUT, ...bytes.subarray(start, end)]) > 0;
  client.on("message", (bytes) => sent.push(bytes));
  return { client, socket, tcp, received, sent };
}

const frameOf = (bytes, opcode, fin = true) =>
  Buffer.concat(Sender.frame(Buffer.from(bytes), { fin, opcode, mask: true, readOnly: true }));

test("messages arrive whole and in order, however they are framed and cut into packets", async () => {
  const bytes = fc.oneof(
    { weight: 8, arbitrary: fc.uint8Array({ maxLength: 8 }) },
    { weight: 1, arbitrary: fc.uint8Array({ minLength: 120, maxLength: 130 }) },
  );
  const message = fc.record({
    bytes: fc.tuple(fc.constantFrom(INPUT, [], [17]), bytes).map(([a, b]) => [...a, ...b]),
    shape: fc.constantFrom(...Array(8).fill("whole"), "after a ping", "in pieces"),
  });
  const messages = fc.array(message, { minLength: 1, maxLength: 12 });
  const property = fc.asyncProperty(messages, fc.nat(200), async (sending, cut) => {
    const { client, socket, tcp, received } = await connect();
    const stream = Buffer.concat(
      sending.flatMap(({ bytes, shape }) =>
        shape === "in pieces"
          ? [frameOf(bytes.slice(0, 1), BINARY, false), frameOf(bytes.slice(1), CONTINUATION)]
          : [...(shape === "whole" ? [] : [frameOf(INPUT, PING)]), frameOf(bytes, BINARY)],
      ),
    );
    const wire = socket.channel.wire.socket;
    for (const packet of [stream.subarray(0, cut), stream.subarray(cut)]) {
      const readAfter = wire.bytesRead + packet.length;
      tcp.write(packet);
      while (wire.bytesRead < readAfter) await new Promise(setImmediate);
    }
    client.close();
    await once(socket, "close");
    expect(received).toEqual(sending.map(({ bytes }) => bytes));
  });
  await fc.assert(property, { seed: 11, numRuns: 200 });
});

test("a tick and a patch of any length arrive as two messages", async () => {
  const { socket, sent } = await connect();
  for (const length of [1, 125, 126, 65_000, 65_535, 65_536, 200_000]) {
    const moves = new MoveList();
    for (let track = 0; track < length % 100; track++) moves.addMove(track, 0, 1 << 20);
    const patch = Buffer.alloc(length, "patch");
    socket.channel.sendTick(undefined, moves, patch);
    await until(() => sent.length === 2);
    const [tick, arrived] = sent.splice(0);
    expect(decodeTick(tick.subarray(2))).toMatchObject({ moves: moves.numbers });
    expect(arrived.equals(patch)).toBe(true);
  }
});

test("what a slow client could not take reaches it later, whole and in order", async () => {
  const { client, socket, sent } = await connect();
  client.pause();
  const reused = Buffer.alloc(9001);
  let count = 0;
  while (socket.bufferedAmount < LIMITS.queuedBytes / 2) socket.send(reused.fill(`${count++} `));
  // These are sent when the system has room again, and must not overtake those that wait.
  const total = count + 15;
  client.on("message", () => {
    if (count < total && sent.length % 10 === 0) socket.send(reused.fill(`${count++} `));
  });
  client.resume();
  await until(() => sent.length === total);
  expect(sent.every((bytes, index) => bytes.equals(reused.fill(`${index} `)))).toBe(true);
});

test("nothing is written to a file that takes a dead socket's descriptor", async () => {
  const { socket } = await connect();
  const { wire } = socket.channel;
  const path = join(tempFolder(), "save");
  wire.socket.destroy();
  const files = [];
  do files.push(openSync(path, "a"));
  while (files.at(-1) < wire.descriptor);
  socket.channel.sendTick(undefined, undefined);
  for (const file of files) closeSync(file);
  expect(files).toContain(wire.descriptor);
  expect(readFileSync(path, "utf8")).toBe("");
});

test("nothing is sent or heard after a close", async () => {
  const { client, socket, tcp, received, sent } = await connect();
  client.pause();
  socket.close(4002);
  const bytesBefore = tcp.bytesRead;
  socket.channel.sendTick(undefined, undefined);
  client.send(Buffer.from(INPUT));
  client.resume();
  expect((await once(client, "close"))[0]).toBe(4002);
  expect([received, sent, tcp.bytesRead - bytesBefore]).toEqual([[], [], 4]);
});

test("a throw while reading input closes that client, and no other", async () => {
  const [broken, other] = [await connect(), await connect()];
  broken.socket.channel.readInput = () => {
    throw new Error("A bug.");
  };
  broken.client.send(Buffer.from(INPUT));
  expect(`${(await once(broken.client, "close"))[1]}`).toBe("Malformed message.");
  other.client.send(Buffer.from(INPUT));
  await until(() => other.received.length === 1);
});

test("only a client that has been silent is pinged", async () => {
  const { client, socket, received } = await connect();
  let [pings, pongs] = [0, 0];
  client.on("ping", () => pings++);
  socket.on("pong", () => pongs++);
  client.send(Buffer.from(INPUT));
  await until(() => received.length === 1);
  socket.ping();
  socket.ping();
  await until(() => pongs === 2);
  expect(pings).toBe(1);
});
