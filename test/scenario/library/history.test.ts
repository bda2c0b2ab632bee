import { defineRoom } from "@colyseus/core";
import { Callbacks, schema, t } from "@colyseus/schema";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { crashAndReopen } from "../../../server/durable/index.ts";
import { until } from "../../support/until.ts";
import { comeBack, durableHost, next, roundTrip, serverSide } from "./host.ts";
import { Player, table } from "./table.ts";

async function sitDown(RoomClass = table()) {
  const stage = await durableHost({ table: defineRoom(RoomClass) });
  const join = (name) => stage.enter("joinOrCreate", "table", { name });
  return { stage, join, ann: await join("Ann") };
}

/** Waits for the room's patch, and compares. A client sees no hand but its own. */
async function expectInStep(client) {
  const room = serverSide(client);
  room.broadcastPatch();
  await roundTrip(client);
  const expected = room.state.toJSON();
  for (const [id, player] of Object.entries(expected.players)) {
    if (id !== client.sessionId) delete player.hand;
  }
  expect(client.state.toJSON()).toEqual(expected);
}

it("a rollback takes back the state, server-only fields, alarms and the dice, and can be undone", async () => {
  const { ann } = await sitDown();
  const room = serverSide(ann);
  const { alarms, random } = room.durable;
  const now = () => [room.state.toJSON(), [...room.deck], alarms.remainingMs("turn") !== undefined];
  await ann.request("draw");
  alarms.set("turn", 60_000);
  const then = now();
  const { sequence } = await room.durable.checkpoint("round", { place: "first" });
  const roll = random();
  await Promise.all([ann.request("draw"), ann.request("move")]);
  alarms.clear("turn");
  const later = now();

  const { undo } = await room.durable.rollBack(sequence, { by: "Ann" });
  expect([now(), random()]).toEqual([then, roll]);
  await expectInStep(ann);
  expect(await room.durable.history()).toEqual(
    expect.arrayContaining([
      expect.objectContaining({ sequence, kind: "round", place: "first" }),
      expect.objectContaining({ sequence: undo, kind: "undo", by: "Ann" }),
    ]),
  );
  await room.durable.rollBack(undo);
  expect(now()).toEqual(later);
  await expectInStep(ann);

  await expect(room.durable.rollBack(999)).rejects.toMatchObject({ code: "checkpoint-not-found" });
  expect(await ann.request("move")).toBe(2);
});

it("a rollback readmits and expels nobody: the room hears who has come and gone since", async () => {
  const { stage, join, ann } = await sitDown();
  const bo = await join("Bo");
  const token = bo.reconnectionToken;
  await serverSide(ann).durable.checkpoint();
  await bo.leave();
  const cy = await join("Cy");

  await stage.rooms.rollBack(ann.roomId, "latest");
  await Promise.all([expectInStep(ann), expectInStep(cy)]);
  expect([...cy.state.players.values()].map(({ name }) => name)).toEqual(["Ann", "Cy"]);
  await expect(stage.sdk.reconnect(token)).rejects.toThrow("expired");
  await cy.request("draw");
  await comeBack([ann, cy], () => crashAndReopen(ann.roomId));
  await expectInStep(cy);
});

it("a client that joins between a change and its patch gets the change once", async () => {
  const { join, ann } = await sitDown();
  const room = serverSide(ann);
  room.patchRate = 60_000;
  room.state.log.push("a", "b");
  room.broadcastPatch();
  room.state.log.shift();
  await expectInStep(await join("Bo"));
});

it("through any play, crashes and rollbacks, each client's state and callbacks match the room's", async () => {
  const stage = await durableHost({ table: defineRoom(table()) });
  const kinds = [
    "move",
    "draw",
    "log",
    "unlog",
    "join",
    "leave",
    "checkpoint",
    "rollBack",
    "crash",
  ];
  const steps = fc.array(fc.tuple(fc.constantFrom(...kinds), fc.nat(9)), {
    minLength: 12,
    maxLength: 20,
  });
  const play = fc.asyncProperty(steps, async (script) => {
    const clients = [];
    const enter = async (method, name) => {
      const client = await stage.enter(method, name);
      const heard = new Set();
      const callbacks = Callbacks.get(client);
      client.twice = [];
      callbacks.onAdd("players", (_, id) =>
        heard.has(id) ? client.twice.push(id) : heard.add(id),
      );
      callbacks.onRemove("players", (_, id) => heard.delete(id) || client.twice.push(id));
      clients.push(Object.assign(client, { heard }));
    };
    await enter("create", "table");
    const room = () => serverSide(clients[0]);
    for (const [kind, n] of script) {
      const { state, durable } = room();
      if (kind === "move" || kind === "draw") await clients[n % clients.length].request(kind);
      else if (kind === "log") state.log.push(`${n}`);
      else if (kind === "unlog") state.log.shift();
      else if (kind === "join") await enter("joinById", clients[0].roomId);
      else if (kind === "leave") await clients.splice(1 + (n % 3), 1)[0]?.leave();
      else if (kind === "checkpoint") await durable.checkpoint();
      else if (kind === "rollBack") {
        const history = await durable.history();
        await durable.rollBack(history[n % history.length].sequence);
      } else expect((await comeBack(clients, () => crashAndReopen(room()))).lost).toEqual([]);
    }
    for (const client of clients) {
      await expectInStep(client);
      expect([client.heard, client.twice]).toEqual([
        new Set(clients.map((it) => it.sessionId)),
        [],
      ]);
    }
    await room().disconnect();
  });
  await fc.assert(play, { seed: 15, numRuns: 12, endOnFailure: true });
  expect(stage.errors).toEqual([]);
});

describe("the next version of a game", () => {
  const Next = schema(
    {
      round: t.uint8().default(1),
      turns: t.uint32().default(0),
      log: t.array("string"),
      players: t.map(Player),
    },
    "TableState",
  );
  const rooms = (options) => ({ table: defineRoom(table(options, Next)) });

  it("refuses a client with the old schema, which then takes its seat with a handshake", async () => {
    const { stage, ann } = await sitDown();
    await Promise.all([ann.request("move"), ann.request("draw")]);
    await expectInStep(ann);
    const [token, old] = [ann.reconnectionToken, ann.state.toJSON()];
    const [told, left] = [[], next(ann.onLeave)];
    ann.onError((_code, message) => told.push(message));
    const renamed = { "TableState.moves": "turns" };
    await stage.restart(rooms({ renamed }));
    expect((await left)[0]).toBe(4003);
    expect([told.at(-1), ann.state.toJSON()]).toEqual([
      expect.stringContaining("Join afresh"),
      old,
    ]);

    await stage.restart(rooms({ renamed }));
    await expect(stage.sdk.reconnect(token, ann.state.constructor)).rejects.toThrow("Join afresh");
    const fresh = await stage.enter("reconnect", token);
    expect(fresh.state.toJSON()).toEqual({ round: 1, turns: 1, log: [], players: old.players });
    const history = await serverSide(fresh).durable.history();
    expect(history.filter(({ undoes }) => undoes === "repair")).toHaveLength(1);
  });

  it("leaves a save that it cannot read untouched, and opens the others", async () => {
    const migrations = [(state) => Object.assign(state, { turns: state.moves * 10 })];
    const { stage, ann } = await sitDown();
    await ann.request("move");
    ann.reconnection.enabled = false;
    await stage.restart(rooms({ migrations }));
    expect(serverSide(ann).state.turns).toBe(10);

    await stage.restart(rooms({}));
    expect([serverSide(ann), stage.errors]).toEqual([
      undefined,
      [expect.stringContaining("migrations")],
    ]);
    await expect(stage.rooms.open(ann.roomId)).rejects.toMatchObject({ code: "newer-format" });
    await stage.restart(rooms({ migrations }));
    await until(() => serverSide(ann).state.turns === 10);
  });
});
