import { readdirSync } from "node:fs";
import { join } from "node:path";
import { afterEach, describe, expect, it, vi } from "vitest";
import { openSaves } from "../../server/access/openSaves.ts";
import { Button } from "../../shared/movement/buttons.ts";
import { savesCommand, savesJson } from "../support/savesCommand.ts";
import { TestServer } from "../support/server.ts";
import { partyOf, play } from "../support/serverRequests.ts";
import { until } from "../support/until.ts";

let server: TestServer;
afterEach(() => {
  vi.useRealTimers();
  return server.close();
});

const namesIn = (folder) => readdirSync(join(server.saves, folder)).sort();

const DEEDS = {
  async nothing(session) {
    let ticks = 0;
    session.on("tick", () => ticks++);
    await until(() => ticks > 10);
  },
  async walk(session) {
    const { x } = session.sync.body;
    await until(
      () => void session.advance(performance.now(), Button.right) || session.sync.body.x > x,
    );
  },
  buy: (session) => session.act({ type: "buyUpgrade", id: "endurance" }),
  save: (session) => session.save(),
};

/** Someone presses Play, does this, and goes. */
async function visit(deed) {
  const api = server.newPlayer();
  const { id } = await api.continueGame("Visitor");
  const session = await play(api, id);
  await deed(session, api);
  await session.leave();
  return { api, id };
}

describe("a visit", () => {
  it("leaves nothing behind, unless anything at all was done in it", async () => {
    server = await TestServer.start({ visitorSweepMs: 1500 });
    const showInvite = ({ gameId }, api) => api.game(gameId);
    const rename = ({ gameId }, api) => api.changeSettings(gameId, { name: "Mine" });
    const deeds = [DEEDS.walk, DEEDS.buy, DEEDS.save, showInvite, rename];
    const kept = await Promise.all(deeds.map(visit));
    kept.push(await server.newPlayer().newGame({ playerName: "Chosen" }));
    const stayer = server.newPlayer();
    const staying = await play(stayer, (await stayer.continueGame("Idle")).id);
    kept.push({ id: staying.gameId });
    const { api, id } = await visit(DEEDS.nothing);

    const lists = () => namesIn("entries").filter((name) => name.startsWith("player-"));
    await until(() => lists().length === kept.length);
    expect(namesIn("games")).toEqual(kept.map((game) => game.id).sort());
    expect(namesIn("deleted")).toEqual([]);
    expect((await api.continueGame("Visitor")).id).not.toBe(id);
    await staying.leave();
  });
});

describe("ascent saves prune", () => {
  it("shows first, takes only old games that nobody played, and can be undone", async () => {
    server = await TestServer.start();
    const [idle, ...played] = await Promise.all(Object.values(DEEDS).map(visit));
    const [shared] = await partyOf(server.newPlayer(), server.newPlayer());
    await server.restart();
    const open = server.newPlayer();
    const session = await play(open, (await partyOf(open))[0].id);
    await session.pause(true);
    const chosen = async (...words) =>
      (await savesJson(server, "prune", ...words)).games.map(({ id }) => id).sort();
    expect(await chosen()).toEqual([]);

    vi.useFakeTimers({
      toFake: ["Date"],
      now: Date.now() + 8 * 86_400_000,
      shouldAdvanceTime: true,
    });
    expect(await savesCommand(server, "prune")).toMatch(new RegExp(`${idle.id}[^]*Add --yes`));
    expect(namesIn("deleted")).toEqual([]);
    expect(await chosen("--yes")).toEqual([idle.id]);
    await idle.api.undelete(idle.id);

    expect(await chosen("--played-under", "5", "--older-than", "9")).toEqual([]);
    const all = [idle, ...played, shared].map(({ id }) => id).sort();
    expect(await chosen("--played-under", "5", "--yes")).toEqual(all);
    expect([session.status, namesIn("games")]).toEqual(["playing", [session.gameId]]);
    await session.leave();
  });

  it("removes the lists of players whose games are all gone", async () => {
    server = await TestServer.start();
    const [ann, bo] = [server.newPlayer(), server.newPlayer()];
    const [[gone], [deleted]] = [await partyOf(ann), await partyOf(bo)];
    await bo.deleteGame(deleted.id);
    await server.stop();
    const saves = await openSaves(server);
    await saves.destroy(gone.id).finally(() => saves.close());
    await savesCommand(server, "prune", "--yes");
    expect(namesIn("entries").filter((name) => name.startsWith("player-"))).toHaveLength(1);
    await server.restart();
    expect((await bo.games()).deleted).toMatchObject([{ id: deleted.id }]);
  });
});
