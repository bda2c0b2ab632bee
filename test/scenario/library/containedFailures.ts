import { Protocol } from "@colyseus/core";
import fc from "fast-check";
import { expect, it } from "vitest";
import { until } from "../../support/until.ts";
import { drop, next } from "./host.ts";

/** What both kinds of durable room promise. `serve(RoomClass)` gives a function that joins it. */
export function itContainsFailures(Base, serve) {
  class Counter extends Base {
    count = 0;
    messages = {
      count: () => ++this.count,
      move: (_client, { to }) => to.x,
      turn() {
        throw new Error("not your turn");
      },
      later: () => Promise.reject(new Error("not your turn")),
      odd: () => Promise.reject(null),
    };
  }

  async function twoIn(RoomClass) {
    const join = await serve(RoomClass);
    const [ann, bo] = [await join(), await join()];
    expect(await ann.request("count")).toBe(1);
    await bo.request("move", { to: { x: 1 } });
    return { ann, bo, join };
  }

  it("a handler that throws rejects that request, and nothing else", async () => {
    const { ann, bo } = await twoIn(Counter);
    await expect(bo.request("move", {})).rejects.toThrow("undefined");
    await expect(bo.request("turn")).rejects.toThrow("not your turn");
    await expect(bo.request("later")).rejects.toThrow("not your turn");
    await expect(bo.request("odd")).rejects.toThrow("null");
    expect([await ann.request("count"), await bo.request("count")]).toEqual([2, 3]);
  });

  it("the sender of a plain message, of bytes or of an unknown type is told", async () => {
    const seen = [];
    class Listening extends Counter {
      onJoin() {
        if (this.clients.length > 1) return;
        this.onMessageBytes("bytes", this.messages.turn);
        this.onMessage("*", this.messages.later);
      }
      onUncaughtException(error, method) {
        seen.push(`${method} ${error.type}`);
      }
    }
    const { ann, bo } = await twoIn(Listening);
    const sends = ["turn", "later", "other"].map((type) => () => bo.send(type));
    for (const send of [...sends, () => bo.sendBytes("bytes", new Uint8Array(1))]) {
      send();
      expect((await next(bo.onError))[1]).toBe("not your turn");
    }
    await expect(bo.request("turn")).rejects.toThrow("not your turn");
    const types = ["turn", "later", "other", "bytes", "turn"];
    expect(seen).toEqual(types.map((type) => `onMessage ${type}`));
    expect(await ann.request("count")).toBe(2);
  });

  it("a cut-off message disconnects its sender alone", async () => {
    const { ann, bo, join } = await twoIn(Counter);
    bo.connection.send(Uint8Array.of(Protocol.ROOM_DATA, 0xdb, 0xff));
    expect((await next(bo.onLeave))[0]).toBe(4002);

    const codes = ["ROOM_DATA", "ROOM_REQUEST", "ROOM_DATA_BYTES", "ROOM_INPUT_RELIABLE"];
    const frame = fc.tuple(
      fc.constantFrom(...codes.map((name) => Protocol[name])),
      fc.array(fc.integer({ min: 0xc0, max: 0xdf }), { maxLength: 3 }),
    );
    for (const [code, rest] of fc.sample(frame, { seed: 1, numRuns: 30 })) {
      const guest = await join();
      guest.connection.send(Uint8Array.of(code, ...rest));
      await guest.leave();
    }
    expect(await ann.request("count")).toBe(2);
  });

  const waits = {
    "awaited in onDrop": { onDrop: async (room, client) => room.allowReconnection(client, 0.01) },
    "awaited in onLeave": { onLeave: async (room, client) => room.allowReconnection(client, 0.01) },
    "given only a then": {
      onDrop: (room, client) => void room.allowReconnection(client, 0.01).then(() => {}),
    },
    "followed by an onLeave that throws": {
      onDrop: (room, client) => void room.allowReconnection(client, 0.01),
      onLeave: () => Promise.reject(new Error("no such player")),
    },
  };
  it.each(Object.entries(waits))("an allowReconnection may expire, %s", async (_name, hooks) => {
    const live = {};
    class Waiting extends Counter {
      maxClients = 2;
      onDrop = hooks.onDrop && ((client) => hooks.onDrop(this, client));
      onLeave = (client) => hooks.onLeave?.(this, client);
      onJoin() {
        live.room = this;
      }
    }
    const { ann, bo } = await twoIn(Waiting);
    drop(bo);
    await until(() => !live.room.locked);
    expect(await ann.request("count")).toBe(2);
  });

  it("an allowReconnection for a client whose join failed ends nothing", async () => {
    class Picky extends Counter {
      onJoin() {
        if (this.clients.length > 2) throw new Error("two is enough");
      }
      onDrop(client) {
        this.allowReconnection(client, 5);
      }
    }
    const { ann, join } = await twoIn(Picky);
    await expect(join()).rejects.toThrow("two is enough");
    expect(await ann.request("count")).toBe(2);
  });

  it("a dropped client reconnects, also on a Node that has no WebSocket", async () => {
    const before = globalThis.WebSocket;
    class Patient extends Counter {
      onDrop(client) {
        this.allowReconnection(client, 20);
      }
    }
    const { bo } = await twoIn(Patient);
    drop(bo, { retry: true });
    await next(bo.onReconnect);
    expect(await bo.request("count")).toBe(2);
    expect(globalThis.WebSocket).toBe(before);
  });
}
