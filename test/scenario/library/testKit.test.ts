import { defineRoom, Room } from "@colyseus/core";
import { expect, it } from "vitest";
import {
  crashAndReopen,
  durable,
  openMemoryStore,
  restoreRooms,
} from "../../../server/durable/index.ts";
import { host, serverSide } from "./host.ts";
import { table } from "./table.ts";

async function playIn(RoomClass) {
  const { sdk } = await host({ game: defineRoom(RoomClass) }, async (server) =>
    restoreRooms(server, { store: await openMemoryStore() }),
  );
  return serverSide(await sdk.create("game", { name: "Ann" }));
}

it("crashAndReopen names each field that did not survive, and no other", async () => {
  class Forgetful extends table({ unsaved: ["Player.body"] }) {
    rules = { rounds: 3 };
    turn = 0;
    bids = new Map();
    service = { connection: new URL("http://localhost"), call() {} };
  }
  const room = await playIn(Forgetful);
  const [[id, player]] = room.state.players;
  Object.assign(player, { score: 19.99, streak: 2, body: { x: 1 } });
  room.deck.pop();
  room.turn = 4;
  room.bids.set("ann", 3);
  room.timer = room.clock.setTimeout(() => {}, 60_000);
  room.setTimestep(() => {});

  const { room: reopened, lost } = await crashAndReopen(room);
  expect(lost).toEqual([
    ...[`state.players.${id}.body`, "turn", "bids", "timer"],
    ...["the clock's timers", "the timestep"],
  ]);
  expect(reopened.state.players.get(id)).toMatchObject({ score: 19.99, streak: 2 });
  expect((await crashAndReopen(reopened)).lost).toEqual([]);
  await expect(crashAndReopen(room)).rejects.toThrow("is open");
});

it("a finished room class can be wrapped as it is", async () => {
  class Stock extends Room {
    votes = 0;
  }
  const room = await playIn(durable(Stock, { serverOnly: ["votes"] }));
  room.votes++;
  expect(await crashAndReopen(room)).toMatchObject({ room: { votes: 1 }, lost: [] });
});

it.each([
  ["no state", {}],
  ["a plain object for its state", { state: { board: [0, 0] } }],
])("a room with %s is durable too", async (_name, fields) => {
  class Bare extends durable(Room, { serverOnly: ["votes"] }) {
    votes = new Set();
    onCreate() {
      Object.assign(this, structuredClone(fields));
    }
  }
  const room = await playIn(Bare);
  room.votes.add("yes");
  room.state?.board.push(1);
  const { room: reopened, lost } = await crashAndReopen(room);
  expect([lost, reopened.votes, reopened.state]).toEqual([[], room.votes, room.state]);
});
