// A stock server with one durable room on real files: `stateTrial.ts SHAPE BYTES FOLDER`.
import { monitorEventLoopDelay } from "node:perf_hooks";
import { setTimeout as delay } from "node:timers/promises";
import { defineRoom, defineServer, Room } from "@colyseus/core";
import { schema, t } from "@colyseus/schema";
import { durable, openFileStore, restoreRooms } from "../../../server/durable/index.ts";
import { StateSaver } from "../../../server/durable/schema/index.ts";

const [shape, bytes, folder] = process.argv.slice(2);

const Unit = schema({ name: t.string(), x: t.float64(), y: t.float64(), hp: t.uint16() }, "Unit");
const Chunk = schema({ cells: t.array("uint8") }, "Chunk");
// Behind a view, as in any large world, so that the client is not sent it all.
const State = schema({ units: t.map(Unit).view(), chunks: t.map(Chunk).view() }, "State");

const SHAPES = {
  units: {
    bytesEach: 110,
    make: (n) => new Unit({ name: `unit ${n}`, x: n * 1.25, y: n * 0.75, hp: 100 }),
    change: (unit) => unit.hp++,
  },
  chunks: {
    bytesEach: 2150,
    make: () => new Chunk({ cells: Array(1024).fill(1) }),
    change: ({ cells }, n) => cells[n % 1024]++,
  },
};
const { bytesEach, make, change } = SHAPES[shape];
const count = Math.ceil(Number(bytes) / bytesEach);

const totals = { editBytes: 0, findingMs: 0 };
const { takeEdits } = StateSaver.prototype;
StateSaver.prototype.takeEdits = function (isThorough) {
  const startMs = performance.now();
  const edits = takeEdits.call(this, isThorough);
  totals.findingMs += performance.now() - startMs;
  return edits;
};
const store = await openFileStore(folder);
const append = store.append.bind(store);
store.append = (batch) => {
  for (const { edits } of batch.flatMap(({ commits }) => commits)) totals.editBytes += edits.length;
  return append(batch);
};

class Large extends durable(Room) {
  state = new State();
  changes = 0;
  messages = {
    change: () => {
      // A stride that is prime to the count visits the whole state, and so misses the cache.
      const n = ++this.changes * 7919;
      change(this.state[shape].get(String(n % count)), n);
      return true;
    },
    totals: () => {
      const { user, system } = process.cpuUsage();
      return { ...totals, cpuMs: (user + system) / 1000 };
    },
    fold: async () => {
      const holds = monitorEventLoopDelay({ resolution: 1 });
      holds.enable();
      await delay(5);
      const startMs = performance.now();
      await this.durable.checkpoint();
      const foldMs = performance.now() - startMs;
      await delay(5);
      holds.disable();
      return { foldMs, longestHoldMs: holds.max / 1e6 };
    },
    size: async () => (await store.read(this.durable.id, "newest")).records[0].document.length,
  };

  onCreate() {
    for (let n = 0; n < count; n++) this.state[shape].set(String(n), make(n));
  }
}

const server = defineServer({ greet: false, rooms: { large: defineRoom(Large) } });
await restoreRooms(server, { store });
await server.listen(0, "127.0.0.1");
process.on("disconnect", () => process.exit());
process.send(server.transport.server.address().port);
