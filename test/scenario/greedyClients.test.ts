import { afterEach, beforeEach, describe, expect, it, onTestFinished } from "vitest";
import { SHARES } from "../../server/load/shares.ts";
import { LIMITS } from "../../shared/protocol/limits.ts";
import { playerAt } from "../support/addresses.ts";
import { TestServer } from "../support/server.ts";
import { filesIn, outcomeOf, partyOf, play } from "../support/serverRequests.ts";
import { savedPotion } from "../support/table.ts";
import { until } from "../support/until.ts";

const [GREEDY, BYSTANDER] = ["203.0.113.1", "203.0.113.2"];

let server: TestServer;
beforeEach(async () => {
  server = await TestServer.start({ trustProxy: 1 });
});
afterEach(() => server.close());

async function playing(address) {
  const api = playerAt(server, address);
  const [{ id }] = await partyOf(api);
  const session = await play(api, id);
  onTestFinished(() => session.leave());
  return { api, id, session };
}

const fileOf = (world, character = {}) =>
  new Blob([
    JSON.stringify({ type: "ascent-save", format: 1, world, characters: { ann: character } }),
  ]);

describe("a player", () => {
  it("who asks to save many times at once gets each answered by a few checkpoints", async () => {
    const { api, id, session } = await playing(GREEDY);
    const answers = await Promise.all(Array.from({ length: 60 }, () => session.save()));
    expect(answers).toEqual(new Array(60).fill({ ok: true }));
    expect((await api.history(id)).length).toBeLessThan(8);
  });

  it("who floods the room with requests is disconnected, and told why", async () => {
    const [{ session }, bystander] = [await playing(GREEDY), await playing(BYSTANDER)];
    let reason = "";
    session.room.connection.transport.ws.addEventListener("close", (event) => {
      reason = event.reason;
    });
    await until(() => void session.pause(false) || reason, { everyMs: 12 });
    expect(reason).toBe("Over 30 requests a second.");
    expect(await bystander.session.save()).toEqual({ ok: true });
  });
});

describe("an import", () => {
  it("leaves out the bulk of an unknown section, and says so", async () => {
    const api = playerAt(server, GREEDY);
    const bulk = "x".repeat(1_800_000);
    const { notes } = await api.importGame(fileOf({ bulk, weather: "rain" }, { bulk }));
    expect(notes.filter((note) => note.includes("too large to be kept"))).toHaveLength(2);
    const stored = Object.values(filesIn(server.saves)).join("");
    expect(stored).toContain('"weather":"rain"');
    expect(stored.length).toBeLessThan(100_000);
  });

  it("keeps no bulk that hides in known sections", async () => {
    const api = playerAt(server, GREEDY);
    const bulk = "x".repeat(900_000);
    const item = { name: bulk, itemType: "INERT", quantity: 1, maxQuantity: 1, slot: 1 };
    const world = {
      random: { seed: bulk },
      droppedLoot: [{ level: "level1", x: 20, y: 50, item }],
    };
    const outcome = await outcomeOf(
      api.importGame(fileOf(world, { inventory: { items: [item] } })),
    );
    expect(["ok", "too_large"]).toContain(outcome);
    expect(Object.values(filesIn(server.saves)).join("").length).toBeLessThan(100_000);
  });
});

describe("a game with its ground full", () => {
  const droppedLoot = new Array(2 * LIMITS.groundItems).fill({
    level: "level2",
    x: 20.5,
    y: 50,
    item: savedPotion(0),
  });

  it("can be loaded and saved only so often, and fills no disk", async () => {
    const api = playerAt(server, GREEDY);
    const { id } = await api.importGame(fileOf({ droppedLoot }));
    const loads = await Promise.all(
      Array.from({ length: 50 }, () => outcomeOf(api.restore(id, "latest"))),
    );
    expect(new Set(loads)).toEqual(new Set(["ok", "rate_limited"]));

    const session = await play(api, id);
    onTestFinished(() => session.leave());
    let outcome = { ok: true };
    for (let count = 0; count < 50 && outcome.ok; count++) outcome = await session.save();
    expect(outcome).toEqual({ ok: false, reason: expect.stringContaining("too many saves") });
    expect(await session.act({ type: "buyUpgrade", id: "endurance" })).toEqual({ ok: true });
    expect(Object.values(filesIn(server.saves)).join("").length).toBeLessThan(40 * 2 ** 20);
  });
});

describe("an address", () => {
  it("has only so many players at once", async () => {
    const { addressPlayers } = SHARES;
    Object.assign(SHARES, { addressPlayers: 2 });
    onTestFinished(() => void Object.assign(SHARES, { addressPlayers }));
    const [first] = [await playing(GREEDY), await playing(GREEDY)];
    const third = playerAt(server, GREEDY);
    const [{ id }] = await partyOf(third);
    await expect(third.seat(id)).rejects.toThrow("the limit is 2 at once from one address");
    await playing(BYSTANDER);
    await first.session.leave();
    expect(await outcomeOf(third.seat(id))).toBe("ok");
  });
});
