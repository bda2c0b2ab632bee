import { definePlugins, defineRoom, matchMaker, Room, RoomPlugin } from "@colyseus/core";
import { Callbacks, schema, t } from "@colyseus/schema";
import { describe, expect, it, onTestFinished } from "vitest";
import { crashAndReopen, durable } from "../../../server/durable/index.ts";
import { tempFolder } from "../../support/tempFolder.ts";
import { until } from "../../support/until.ts";
import { itContainsFailures } from "./containedFailures.ts";
import { comeBack, drop, durableHost, host, next, serverSide } from "./host.ts";
import { TableState, table } from "./table.ts";

async function twoAt(RoomClass) {
  const stage = await durableHost({ table: defineRoom(RoomClass).filterBy(["mode"]) });
  const ann = await stage.enter("joinOrCreate", "table", { name: "Ann", mode: "duel" });
  const bo = await stage.enter("joinOrCreate", "table", { name: "Bo", mode: "duel" });
  return { stage, ann, bo };
}

const namesIn = (room) => [...room.state.players.values()].map(({ name }) => name);
const ended = (stage, id) => until(async () => (await stage.rooms.saves.describe(id)).deletedAt);

describe("one client's failure", () => {
  itContainsFailures(durable(Room), async (RoomClass) => {
    const { sdk } = await durableHost({ counter: defineRoom(RoomClass) });
    return () => sdk.joinOrCreate("counter");
  });

  it("a timer or a timestep that throws ends nothing", async () => {
    class Faulty extends table() {
      onCreate() {
        const fail = (what) => () => {
          this.state.log.push(what);
          this.setTimestep(() => {});
          throw new Error(what);
        };
        this.setTimestep(fail("step"));
        this.clock.setTimeout(async () => fail("timer")(), 60);
      }
    }
    const { ann } = await twoAt(Faulty);
    await until(() => ann.state.log.includes("timer"));
    expect(await ann.request("move")).toBe(1);
  });
});

describe.each([
  ["a crash", (_stage, room) => crashAndReopen(room.roomId)],
  ["a restart", (stage) => stage.restart()],
])("after %s", (_name, outage) => {
  it("clients are back in their seats, with their own hands and no callback fired twice", async () => {
    class Guarded extends table() {
      static async onAuth(_token, { name }) {
        return { user: name };
      }
    }
    const { stage, ann, bo } = await twoAt(Guarded);
    const added = [];
    Callbacks.get(ann).onAdd("players", ({ name }) => added.push(name));
    await Promise.all([ann.request("draw"), bo.request("draw"), ann.request("move")]);
    const { state, deck } = serverSide(ann);
    const before = { state: state.toJSON(), deck: [...deck] };

    await comeBack([ann, bo], () => outage(stage, ann));
    const room = serverSide(ann);
    expect(room.state).not.toBe(state);
    expect({ state: room.state.toJSON(), deck: room.deck }).toEqual(before);
    expect(await bo.request("whoAmI")).toEqual({ auth: { user: "Bo" }, seatedAs: "Bo" });
    expect(room.clients.get(bo.sessionId).userData.player).toBe(
      room.state.players.get(bo.sessionId),
    );

    expect(await ann.request("draw")).toBe(17);
    await until(() => ann.state.players.get(ann.sessionId).hand.length === 2);
    expect(ann.state.players.get(bo.sessionId).hand).toBeUndefined();
    expect([added, stage.errors]).toEqual([["Ann", "Bo"], []]);
  });

  it("matchmaking finds the room by its filter, its metadata and its id, and keeps its lock", async () => {
    const { stage, ann, bo } = await twoAt(table());
    await serverSide(ann).setMatchmaking({ metadata: { mode: "duel", round: 2 }, maxClients: 4 });
    await comeBack([ann, bo], () => outage(stage, ann));
    const listed = {
      metadata: { mode: "duel", round: 2 },
      clients: 2,
      maxClients: 4,
      locked: false,
    };
    expect(await matchMaker.query({ name: "table" })).toMatchObject([listed]);
    const cy = await stage.enter("joinOrCreate", "table", { mode: "duel" });
    expect(cy.roomId).toBe(ann.roomId);
    expect((await stage.enter("joinOrCreate", "table", { mode: "solo" })).roomId).not.toBe(
      ann.roomId,
    );

    await serverSide(ann).lock();
    await comeBack([ann, bo, cy], () => outage(stage, ann));
    await expect(stage.sdk.joinById(ann.roomId)).rejects.toThrow("locked");
    await serverSide(ann).unlock();
    expect(namesIn(await stage.enter("joinById", ann.roomId, { name: "Di" }))).toHaveLength(4);
  });

  it("a full room keeps an absent player's seat, until they get onLeave", async () => {
    class Duel extends table({ graceSeconds: 1.5 }) {
      maxClients = 2;
    }
    const { stage, ann, bo } = await twoAt(Duel);
    bo.reconnection.enabled = false;
    await comeBack([ann], () => outage(stage, ann));
    await until(() => namesIn(ann).length === 1 && !serverSide(ann).locked);
    expect(namesIn(await stage.enter("joinById", ann.roomId, { name: "Cy" }))).toEqual([
      "Ann",
      "Cy",
    ]);
    expect([serverSide(ann).locked, matchMaker.stats.local.ccu]).toEqual([true, 2]);
  });

  const styles = {
    "onDrop and onReconnect": class extends table({ graceSeconds: 0 }) {
      onDrop(client) {
        client.userData.player.isHere = false;
        this.allowReconnection(client, 60);
      }
      onReconnect(client) {
        client.userData.player.isHere = true;
      }
    },
    "an onLeave that waits": class extends table() {
      async onLeave(client) {
        client.userData.player.isHere = false;
        try {
          await this.allowReconnection(client, 60);
          client.userData.player.isHere = true;
        } catch {
          super.onLeave(client);
        }
      }
    },
  };
  it.each(Object.entries(styles))(
    "one who was away can still return, with %s",
    async (_style, Own) => {
      const { stage, ann, bo } = await twoAt(Own);
      const isHere = () => [...ann.state.players.values()].map((player) => player.isHere).join();
      const token = bo.reconnectionToken;
      drop(bo);
      await until(() => isHere() === "true,false");
      await comeBack([ann], () => outage(stage, ann));
      await until(() => isHere() === "true,false");

      const reloaded = await stage.enter("reconnect", token);
      expect([reloaded.sessionId, namesIn(reloaded)]).toEqual([bo.sessionId, ["Ann", "Bo"]]);
      await until(() => isHere() === "true,true");
      await expect(stage.sdk.reconnect(token)).rejects.toThrow("expired");
    },
  );

  it("one who has left or was kicked stays out", async () => {
    const { stage, ann, bo } = await twoAt(table());
    const token = bo.reconnectionToken;
    serverSide(ann).kickClient(bo.sessionId);
    await next(bo.onLeave);
    await comeBack([ann], () => outage(stage, ann));
    await expect(stage.sdk.reconnect(token)).rejects.toThrow("expired");
    expect(namesIn(ann)).toEqual(["Ann"]);
  });

  it("input goes on", async () => {
    const Input = schema({ step: t.int8().default(0) }, "Input");
    class Running extends table() {
      inputs = this.defineInput(Input);
      onCreate() {
        this.setFixedTimestep(() => {
          for (const [id, player] of this.state.players)
            player.score += this.inputs.get(id).next()?.step ?? 0;
        }, 60);
      }
    }
    const { stage, ann, bo } = await twoAt(Running);
    const input = ann.input({ type: Input });
    const step = async (length, total) => {
      input.data.step = length;
      input.send();
      await until(() => bo.state.players.get(ann.sessionId)?.score === total);
    };
    await step(3, 3);
    const clockMs = serverSide(ann).clock.elapsedTime;
    await comeBack([ann, bo], () => outage(stage, ann));
    expect(serverSide(ann).clock.elapsedTime).toBeGreaterThanOrEqual(clockMs);
    await step(4, 7);
    await step(4, 11);
  });

  it("an alarm has the time left that it had, and the random stream goes on", async () => {
    const [rung, drawn] = [[], []];
    class Timed extends table({ seed: "fixed" }) {
      onAlarm = (name, data) => rung.push([name, data]);
    }
    const { stage, ann, bo } = await twoAt(Timed);
    const twin = serverSide(await stage.enter("create", "table")).durable;
    const expected = Array.from({ length: 12 }, twin.random);
    const { alarms, random } = serverSide(ann).durable;
    drawn.push(...Array.from({ length: 5 }, random));
    alarms.set("turn", 60_000);
    alarms.set("soon", 300, new Map([["to", 1n]]));
    alarms.set("never", 300);
    alarms.clear("never");
    const leftMs = alarms.remainingMs("turn");

    await comeBack([ann, bo], () => outage(stage, ann));
    const after = serverSide(ann).durable;
    expect(after.alarms.remainingMs("turn")).toBeLessThanOrEqual(leftMs);
    expect(after.alarms.remainingMs("turn")).toBeGreaterThan(30_000);
    expect([...drawn, ...Array.from({ length: 7 }, after.random)]).toEqual(expected);
    await until(() => rung.length > 0);
    await comeBack([ann, bo], () => outage(stage, ann));
    expect(rung).toEqual([["soon", new Map([["to", 1n]])]]);
  });

  it("a state that was replaced is the one that comes back", async () => {
    const { stage, ann } = await twoAt(table());
    for (const client of serverSide(ann).clients) client.userData = client.view = undefined;
    serverSide(ann).state = new TableState({ moves: 9 });
    await outage(stage, ann);
    expect(stage.errors).toEqual([]);
    expect(serverSide(ann).state.toJSON()).toEqual({ players: {}, moves: 9, log: [] });
  });
});

it("tells the room what runs again, and runs no hook of an ending at a restart", async () => {
  const calls = [];
  class Watcher extends RoomPlugin {
    onJoin() {
      calls.push("plugin");
    }
  }
  class Own extends table() {
    plugins = definePlugins({ watcher: new Watcher() });
    onCreate({ stakes, db }) {
      calls.push(`create ${stakes} ${db()} ${this.durable.isRestored}`);
    }
    onRestore = (cause) => calls.push(`restore ${cause} ${this.state.moves}`);
    onSuspend = () => calls.push("suspend");
    onLeave = () => calls.push("leave");
    onDispose = () => calls.push("dispose");
  }
  const stage = await durableHost({ table: defineRoom(Own, { db: () => "db" }) });
  const ann = await stage.enter("create", "table", { stakes: 5, reopening: {} });
  await ann.request("move");
  await comeBack([ann], () => stage.restart());
  await ann.leave();
  await ended(stage, ann.roomId);
  expect(calls).toEqual([
    ...["create 5 db false", "plugin", "suspend"],
    ...["create 5 db true", "restore restart 1", "leave", "dispose"],
  ]);
});

it("a match ends with its room, stays away after a restart, and can be brought back", async () => {
  const { stage, ann, bo } = await twoAt(table());
  await ann.request("move");
  const closed = Promise.all([next(ann.onLeave), next(bo.onLeave)]);
  await serverSide(ann).disconnect(4321);
  expect((await closed).map(([code]) => code)).toEqual([4321, 4321]);
  await stage.restart();
  expect(await stage.rooms.open(ann.roomId)).toBeUndefined();
  await expect(stage.sdk.joinById(ann.roomId)).rejects.toThrow("not found");

  await stage.rooms.undelete(ann.roomId);
  expect((await stage.enter("joinById", ann.roomId)).state.moves).toBe(1);
});

it("a match that crashed while it was closing finishes closing", async () => {
  const [copy, disposals] = [tempFolder(), []];
  class Ending extends table() {
    autoDispose = false;
    async onDispose() {
      disposals.push(this.durable.isRestored);
      if (this.durable.isRestored) return;
      await this.durable.flush();
      await stage.rooms.saves.backup(copy);
    }
  }
  const { stage, ann } = await twoAt(Ending);
  await serverSide(ann).disconnect();
  stage.folder = copy;
  await stage.restart();
  await ended(stage, ann.roomId);
  expect(disposals).toEqual([false, true]);
});

it("a match whose players never return ends by itself", async () => {
  const { stage, ann, bo } = await twoAt(table({ graceSeconds: 0.05 }));
  ann.reconnection.enabled = bo.reconnection.enabled = false;
  await stage.restart();
  await ended(stage, ann.roomId);
  expect(serverSide(ann)).toBeUndefined();
});

it("a room may choose its id, even one that an earlier match had", async () => {
  const codes = ["ABCD", "ABCD", "WXYZ"];
  class Coded extends table() {
    onCreate() {
      this.roomId = codes.shift();
    }
  }
  const stage = await durableHost({ table: defineRoom(Coded) });
  await (await stage.enter("create", "table")).leave();
  await ended(stage, "ABCD");
  const ann = await stage.enter("create", "table");
  await ann.request("move");
  await comeBack([ann], () => crashAndReopen("ABCD"));
  expect([ann.roomId, await ann.request("move")]).toEqual(["ABCD", 2]);
});

it("onAuth and onReconnect still turn clients away", async () => {
  const calls = [];
  class Strict extends table() {
    onAuth = (_client, { name }) => name !== "Eve" && { name };
    onReconnect = (client) => client.auth.name === "Bo" && client.leave(4444);
    onDrop = (client) => calls.push(`drop ${client.auth.name}`);
  }
  const { stage, ann, bo } = await twoAt(Strict);
  await expect(stage.sdk.joinById(ann.roomId, { name: "Eve" })).rejects.toThrow("onAuth failed");
  const refused = next(bo.onLeave);
  await comeBack([ann], () => crashAndReopen(ann.roomId));
  expect((await refused)[0]).toBe(4444);
  await until(() => namesIn(ann).length === 1);
  expect(calls).toEqual(["drop Ann", "drop Bo"]);
});

describe("what cannot be saved is refused loudly", () => {
  it("a misspelt option, a private field, or durable twice", () => {
    expect(() => durable(Room, { serveronly: ["deck"] })).toThrow("serveronly");
    expect(() => durable(Room, { serverOnly: ["#deck"] })).toThrow("#private");
    expect(() => durable(table())).toThrow("already");
  });

  it("a server without restoreRooms", async () => {
    const { sdk } = await host({ table: defineRoom(table()) });
    await expect(sdk.create("table")).rejects.toThrow("restoreRooms");
  });

  it("a Colyseus that lacks one of the private APIs, at the start", async () => {
    const { sendFullState } = Room.prototype;
    onTestFinished(() => Object.assign(Room.prototype, { sendFullState }));
    delete Room.prototype.sendFullState;
    await expect(durableHost({})).rejects.toThrow(/@colyseus\/core .* lacks Room.sendFullState/);
  });

  it("a field, when the room is made", async () => {
    class Odd extends table() {
      onCreate() {
        this.deck = [() => 1];
      }
    }
    const stage = await durableHost({ table: defineRoom(Odd) });
    await expect(stage.sdk.create("table")).rejects.toThrow(/deck.* cannot be saved/);
    expect(await stage.rooms.saves.list()).toEqual([]);
  });

  it("a client's auth, which fails that join alone", async () => {
    class Odd extends table() {
      onAuth = (_client, { name }) => name !== "Eve" || new URL("http://localhost");
    }
    const { stage, ann } = await twoAt(Odd);
    await expect(stage.sdk.joinById(ann.roomId, { name: "Eve" })).rejects.toThrow("client.auth");
    expect([await ann.request("move"), stage.errors]).toEqual([1, []]);
  });

  it("a field, in play: nobody sees that step, and the room goes on from the one before", async () => {
    const { stage, ann, bo } = await twoAt(table());
    await ann.request("move");
    const seen = [];
    bo.onStateChange(({ moves }) => seen.push(moves));
    await comeBack([ann, bo], async () => {
      Object.assign(serverSide(ann), { deck: new WeakMap() }).state.moves = 99;
    });
    expect(await ann.request("move")).toBe(2);
    expect(seen).not.toContain(99);
    expect(stage.errors).toEqual([expect.stringMatching(/deck.* cannot be saved/)]);
  });
});
