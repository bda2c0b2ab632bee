import { defineRoom } from "@colyseus/core";
import { describe, expect, it } from "vitest";
import { DurableRoom, SaveRooms } from "../../../server/durable/index.ts";
import { until } from "../../support/until.ts";
import { purseSaves } from "../../unit/durable/purse.ts";
import { itContainsFailures } from "./containedFailures.ts";
import { host, next } from "./host.ts";

async function serve(RoomClass) {
  const { saves, goldOnDisk } = await purseSaves();
  const { sdk } = await host({ purse: defineRoom(RoomClass, { colour: "red" }) });
  const rooms = new SaveRooms(saves, "purse");
  const join = async (name = "ann") =>
    sdk.consumeSeatReservation(await rooms.reserveSeat("slot", { name }));
  return { sdk, rooms, join, goldOnDisk };
}

class Purse extends DurableRoom {
  messages = {
    earn: () => {
      this.save.changed("progress");
      return ++this.save.live.world.gold;
    },
    whoAmI: (client) => client.auth,
  };
}

describe("one client's failure", () => {
  itContainsFailures(DurableRoom, async (RoomClass) => (await serve(RoomClass)).join);
});

it("a step that throws closes the room without saving the half-made step", async () => {
  class Faulty extends Purse {
    onOpen() {
      this.onMessage("break", () =>
        this.clock.setTimeout(() => {
          this.save.live.world.gold = 13;
          throw new Error("half way");
        }, 0),
      );
    }
  }
  const { join, rooms, goldOnDisk } = await serve(Faulty);
  const ann = await join();
  ann.send("break");
  expect((await next(ann.onLeave))[0]).toBe(4002);
  await until(() => rooms.size === 0);
  expect(await goldOnDisk()).toBe(0);
});

describe("a room that keeps its own hooks", () => {
  const asMethods = (calls) =>
    class extends Purse {
      onCreate({ colour }) {
        calls.push(`create ${colour} ${this.save.id}`);
      }
      async onDispose() {
        await null;
        calls.push("dispose");
        this.save.live.world.gold += 100;
      }
    };
  const callingSuper = (calls) =>
    class extends Purse {
      async onCreate(options) {
        calls.push(`create ${options.colour} ${this.save.id}`);
        await super.onCreate(options);
      }
      async onDispose() {
        await super.onDispose();
        calls.push("dispose");
        this.save.live.world.gold += 100;
      }
    };
  const asFieldsThatThrow = (calls) =>
    class extends Purse {
      onCreate = ({ colour }) => calls.push(`create ${colour} ${this.save.id}`);
      onDispose = () => {
        calls.push("dispose");
        this.save.live.world.gold += 100;
        throw new Error("too late");
      };
    };

  it.each([asMethods, callingSuper, asFieldsThatThrow].map((make) => [make.name, make]))(
    "runs each once, and is written and released: %s",
    async (_name, make) => {
      const calls = [];
      class Own extends make(calls) {
        onOpen = () => calls.push("open");
        onClose = () => calls.push("close");
      }
      const { join, rooms, goldOnDisk } = await serve(Own);
      const ann = await join();
      await ann.request("earn");
      await ann.leave();
      await until(() => rooms.size === 0);
      expect(calls).toEqual(["create red slot", "open", "close", "dispose"]);
      expect(await goldOnDisk()).toBe(101);
      expect(await (await join()).request("earn")).toBe(102);
    },
  );

  it("releases the save if its onCreate throws", async () => {
    class Refusing extends Purse {
      onCreate() {
        throw new Error("not today");
      }
    }
    const { join, rooms } = await serve(Refusing);
    await expect(join()).rejects.toThrow("not today");
    await until(() => rooms.size === 0);
  });
});

describe("who gets in", () => {
  const verdicts = { ann: true, bo: { name: "Bo", rank: 2 }, eve: false };
  class Checking extends Purse {
    async onAuth({ auth }) {
      if (auth.name === "mallory") throw new Error("banned");
      return verdicts[auth.name];
    }
  }
  class AlsoStatic extends Checking {
    static async onAuth() {
      return { name: "ann" };
    }
  }

  it.each([Checking, AlsoStatic])("an instance onAuth has the last word", async (RoomClass) => {
    const { join } = await serve(RoomClass);
    expect(await (await join("ann")).request("whoAmI")).toEqual({ name: "ann" });
    expect(await (await join("bo")).request("whoAmI")).toEqual(verdicts.bo);
    await expect(join("eve")).rejects.toThrow("onAuth failed");
    await expect(join("mallory")).rejects.toThrow("banned");
  });

  it.each([Purse, AlsoStatic])("matchmaking gives no seat in an open save", async (RoomClass) => {
    const { join, sdk } = await serve(RoomClass);
    const ann = await join();
    const forged = { opening: {}, name: "ann" };
    await expect(sdk.joinOrCreate("purse", forged)).rejects.toThrow("reserveSeat");
    await expect(sdk.create("purse", forged)).rejects.toThrow("reserveSeat");
    await expect(sdk.join("purse", forged)).rejects.toThrow("no rooms found");
    await expect(sdk.joinById(ann.roomId, forged)).rejects.toThrow();
    expect(await ann.request("earn")).toBe(1);
  });
});
