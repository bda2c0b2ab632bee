import { setTimeout as delay } from "node:timers/promises";
import { defineRoom, matchMaker } from "@colyseus/core";
import { expect, it } from "vitest";
import { crashAndReopen } from "../../../server/durable/index.ts";
import { until } from "../../support/until.ts";
import { comeBack, durableHost, serverSide } from "./host.ts";
import { table } from "./table.ts";

const World = table({ world: "plot" });

async function serve(RoomClass = World, fixedOptions = undefined) {
  const stage = await durableHost({ world: defineRoom(RoomClass, fixedOptions) });
  const phaseOf = async (plot) =>
    (await stage.rooms.saves.describe(stage.rooms.worldId("world", plot))).newest.summary.phase;
  return Object.assign(stage, {
    visit: (plot, method = "joinOrCreate") => stage.enter(method, "world", { plot }),
    asleep: (plot) => until(async () => (await phaseOf(plot)) === "asleep"),
  });
}

it("a world sleeps when empty, and wakes by its key or its id, also after a restart", async () => {
  const causes = [];
  const stage = await serve(
    class extends World {
      onRestore = (cause) => causes.push(cause);
    },
  );
  const ann = await stage.visit("Café ../a");
  expect(await (await stage.visit("b")).request("move")).toBe(1);
  await ann.request("move");
  await serverSide(ann).lock();
  await ann.leave();

  let moves = 1;
  const ways = [
    () => stage.visit("Café ../a"),
    () => stage.visit("Cafe\u0301 ../a", "join"),
    () => stage.enter("joinById", ann.roomId),
  ];
  for (const enter of ways) {
    const back = await enter();
    expect([back.roomId, back.state.players.size]).toEqual([ann.roomId, 1]);
    expect(await back.request("move")).toBe(++moves);
    await back.leave();
  }
  await stage.asleep("Café ../a");
  await stage.restart();
  expect(serverSide(ann)).toBeUndefined();
  expect(await (await stage.visit("Café ../a")).request("move")).toBe(5);
  expect(causes).toEqual(["wake", "wake", "wake", "restart", "wake"]);
});

it("however many ask at once, and however slowly it opens, a world has one room", async () => {
  let made = 0;
  const stage = await serve(
    class extends World {
      async onCreate() {
        made++;
        await delay(100);
      }
    },
  );
  for (const times of [1, 2]) {
    const methods = ["joinOrCreate", "create"].flatMap((method) => Array(6).fill(method));
    const guests = await Promise.all(methods.map((method) => stage.visit("a", method)));
    expect([serverSide(guests[0]).clients.length, made]).toEqual([12, times]);
    await Promise.all(guests.map((guest) => guest.leave()));
  }
});

it("a full world refuses one more, and a private one is still found by its key", async () => {
  const stage = await serve(
    class extends World {
      maxClients = 2;
    },
  );
  const ann = await stage.visit(7);
  await serverSide(ann).setPrivate();
  expect((await stage.visit("7")).roomId).toBe(ann.roomId);
  await expect(stage.visit(7)).rejects.toThrow("locked");
  await expect(matchMaker.create("world", { plot: 7 })).rejects.toThrow();
  expect(await matchMaker.query({})).toHaveLength(1);
  expect(await ann.request("move")).toBe(1);
});

it("nobody gets in, or makes a world, without a good key and the static onAuth's word", async () => {
  const stage = await serve(
    class extends World {
      static async onAuth(_token, { plot }) {
        return plot !== "forbidden";
      }
    },
  );
  for (const plot of [undefined, "", {}, "x".repeat(201)]) {
    await expect(stage.visit(plot)).rejects.toThrow('"plot" must name a world');
  }
  await expect(stage.visit("forbidden")).rejects.toThrow("onAuth failed");
  await expect(stage.visit("unknown", "join")).rejects.toThrow("no such world");
  expect(await stage.rooms.saves.list()).toEqual([]);

  const { roomId } = await matchMaker.createRoom("world", { plot: "forbidden" });
  await expect(stage.sdk.joinById(roomId, { plot: "mine" })).rejects.toThrow();
});

it("defineRoom may fix the key, and the room may choose its id", async () => {
  class Named extends World {
    onCreate() {
      this.roomId = "hall";
    }
  }
  const stage = await serve(Named, { plot: "only" });
  const ann = await stage.visit(undefined);
  await ann.request("move");
  await comeBack([ann], () => crashAndReopen("hall"));
  await ann.leave();
  expect(await (await stage.enter("joinById", "hall")).request("move")).toBe(2);
  expect((await stage.visit("other")).roomId).toBe("hall");
});

it.each([
  ["while the server runs", async () => {}],
  ["after a restart", (stage) => stage.restart()],
])("an alarm wakes a sleeping world %s", async (_when, meanwhile) => {
  const harvests = [];
  class Farm extends World {
    onDispose() {
      if (this.state.log.length === 0) this.durable.alarms.set("harvest", 400, { crop: "rye" });
    }
    onAlarm(_name, { crop }) {
      harvests.push(this.clients.length);
      this.state.log.push(crop);
      this.disconnect();
    }
  }
  const stage = await serve(Farm);
  await (await stage.visit("a")).leave();
  await stage.asleep("a");
  await meanwhile(stage);
  await until(() => harvests.length > 0);
  expect([...(await stage.visit("a")).state.log]).toEqual(["rye"]);
  expect(harvests).toEqual([0]);
});

it("waking a large world does not write it again", async () => {
  const stage = await serve();
  const ann = await stage.visit("a");
  serverSide(ann).deck = Array.from({ length: 20_000 }, (_, index) => index);
  await ann.leave();
  await stage.restart();
  stage.commits.length = 0;
  expect(await (await stage.visit("a")).request("draw")).toBe(19_999);
  const commits = stage.commits.filter(({ kind }) => kind === "commit");
  expect(commits.reduce((total, { bytes }) => total + bytes, 0)).toBeLessThan(2000);
});

it("a deleted world is refused, and not begun again", async () => {
  const stage = await serve();
  const ann = await stage.visit("a");
  await ann.request("move");
  await ann.leave();
  await stage.restart();
  await stage.rooms.saves.delete(ann.roomId);
  await expect(stage.visit("a")).rejects.toThrow("deleted");
  await stage.rooms.undelete(ann.roomId);
  expect((await stage.visit("a")).state.moves).toBe(1);
});
