import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, beforeEach, expect, it, onTestFinished, vi } from "vitest";
import { Crowd } from "../../client/bot/index.ts";
import { openSaves } from "../../server/access/openSaves.ts";
import { replay } from "../../server/cli/replay/run.ts";
import { confirm } from "../../server/daily/confirm.ts";
import { Rankings } from "../../server/daily/rankings.ts";
import { RULES_VERSION } from "../../server/daily/rulesVersion.ts";
import { NEW_RUN, resultOf } from "../../server/game/daily/run.ts";
import { playbackOf } from "../../server/game/daily/start.ts";
import { HANDLERS } from "../../server/game/systems.ts";
import { Button } from "../../shared/movement/buttons.ts";
import { playAsBot } from "../support/dailyRun.ts";
import { savesCommand, savesJson } from "../support/savesCommand.ts";
import { TestServer } from "../support/server.ts";
import { codeOf, outcomeOf, play } from "../support/serverRequests.ts";
import { tempFolder } from "../support/tempFolder.ts";

const PATIENTLY = { timeout: 60_000 };
const ANN = { playerName: "Ann", showsNames: true };
let server: TestServer;
beforeEach(async () => {
  server = await TestServer.start({ debug: true, slots: 1 });
});
afterEach(() => server.close());

it("takes no slot, and cannot be loaded back, restarted, exported, imported or debugged", async () => {
  const ann = server.newPlayer();
  const game = await ann.newGame({ playerName: "Ann" });
  const { id } = await ann.beginRun(ANN);
  const session = await play(ann, id);
  expect(session.debug).toBe(false);
  await session.leave();
  expect(await ann.games()).toMatchObject({
    slots: [{ id: game.id }],
    invited: [],
    activeId: game.id,
  });
  expect((await ann.daily()).unfinished).toMatchObject([{ id }]);
  const calls = [ann.restore(id, "latest"), ann.restart(id), ann.exportGame(id)];
  expect(await Promise.all(calls.map(outcomeOf))).toEqual(Array(3).fill("forbidden"));
  await expect(savesCommand(server, "restore", id, "latest")).rejects.toThrow(/nobody can load/);
  const file = new Blob([await savesCommand(server, "export", id)]);
  await expect(server.newPlayer().importGame(file)).rejects.toThrow(/cannot be imported/);
  expect(await outcomeOf(ann.daily("../yesterday"))).toBe("bad_request");
});

it("ranks a run that its replay confirms, hides its names, and lets the host remove it", {
  timeout: 120_000,
}, async () => {
  const [ann, bob] = [server.newPlayer(), server.newPlayer()];
  const { id, invite } = await ann.beginRun(ANN);
  await bob.acceptInvite(codeOf(invite.url), "Bob");
  const { session, crowd } = await playAsBot(ann, id);
  onTestFinished(() => crowd.disperse());
  await playAsBot(bob, id, crowd);
  await expect.poll(() => session.state.world.run.seconds, PATIENTLY).toBeGreaterThan(0);
  await session.act({ type: "endRun" });
  await expect
    .poll(async () => (await ann.standing(id)).entry?.heroes[0].name, PATIENTLY)
    .toBe("Ann");
  await crowd.disperse();

  const { day, ranked } = await server.newPlayer().daily();
  expect(ranked).toMatchObject([{ id, size: 2, place: 1, replay: "ready" }]);
  const watched = await server.newPlayer().replay(day, id);
  expect(ranked[0]).toMatchObject(resultOf(playbackOf(watched).finish().world.run));
  const claim = { ...watched, run: { ...NEW_RUN, floor: 9 } };
  expect(await confirm(claim)).toEqual({ problem: expect.stringContaining("ended as") });

  await bob.showNames(id, false);
  expect(JSON.stringify([await bob.daily(), watched])).not.toMatch(/"Ann"|"Bob"/);
  expect(await outcomeOf(bob.showNames(id, true))).toBe("forbidden");

  expect(await savesJson(server, "ranking", day)).toMatchObject([{ id }]);
  await savesCommand(server, "unrank", day, id);
  expect(await ann.standing(id)).toMatchObject({ status: "unplaced" });
  expect(await outcomeOf(ann.replay(day, id))).toBe("not_found");
});

it("keeps the best of each size, and keeps a ranking whose replay has expired", async () => {
  const saves = await openSaves({ saves: tempFolder() });
  let now = Date.parse("2027-01-01T12:00Z");
  const [one, other] = [1, 2].map(() => new Rankings(saves, () => now));
  const day = one.today;
  expect(new Set(await Promise.all([one.seedOf(day), other.seedOf(day)])).size).toBe(1);
  const entry = {
    size: 1,
    floor: 1,
    rooms: 0,
    steps: 9,
    heroes: [],
    showsNames: false,
    rules: RULES_VERSION,
  };
  await Promise.all([
    ...Array.from({ length: 21 }, (_, rooms) =>
      (rooms % 2 ? one : other).add(day, { ...entry, id: `r${rooms}`, rooms }, "AAAA"),
    ),
    one.add(day, { ...entry, id: "duo", size: 2, rules: "earlier" }, undefined),
  ]);
  const ranked = await one.ranked(day);
  expect(ranked).toHaveLength(21);
  expect(ranked[0]).toMatchObject({ id: "r20", place: 1, replay: "ready" });
  expect(ranked.at(-1)).toMatchObject({ id: "duo", place: 1, replay: "otherRules" });
  await expect(one.replay(day, "duo")).rejects.toThrow(/needs the rules that made it/);

  now += 31 * 86_400_000;
  expect(await one.seedOf(one.today)).not.toBe(await one.seedOf(day));
  expect((await one.ranked(day))[0]).toMatchObject({ id: "r20", replay: "old" });
  expect((await saves.store.values.keys()).filter((key) => key.startsWith("replay-"))).toEqual([]);
  await saves.close();
});

it("leaves the last minute of a room whose rule throws, and `ascent replay` reproduces the throw", async () => {
  const rule = vi.spyOn(HANDLERS, "freezeTime").mockImplementation(({ body }, _action, world) => {
    throw new Error(`broke at ${body.x}, ${body.y} on step ${world.clockStep}`);
  });
  onTestFinished(() => rule.mockRestore());
  const ann = server.newPlayer();
  const session = await play(ann, (await ann.newGame({ playerName: "Ann" })).id);
  const crowd = new Crowd();
  crowd.add(session, () => (session.step % 20 < 10 ? Button.right | Button.jump : Button.left));
  await expect.poll(() => session.state.step, PATIENTLY).toBeGreaterThan(60);
  void session.act({ type: "freezeTime" });
  await expect.poll(() => server.logs.join(), PATIENTLY).toContain("ascent replay");
  await crowd.disperse();

  const folder = join(server.saves, "breakdowns");
  const file = join(folder, readdirSync(folder)[0]);
  expect(await replay({}, file)).toMatchObject({
    json: { reproduced: true },
    failure: "The throw was reproduced.",
  });
  rule.mockRestore();
  expect(await replay({}, file)).toMatchObject({ json: { reproduced: false }, failure: undefined });
  writeFileSync(file, readFileSync(file, "utf8").slice(0, 500));
  await expect(replay({}, file)).rejects.toThrow(/is damaged/);
  await server.restart();
});
