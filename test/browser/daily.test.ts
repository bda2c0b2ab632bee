import { expect, inject, onTestFinished, test } from "vitest";
import { resultText } from "../../client/words/daily.ts";
import { playAsBot } from "../support/dailyRun.ts";
import { ServerProcess } from "../support/serverProcess.ts";
import { SERVER_AWAY, useBrowser } from "./support/visits.ts";

const site = useBrowser(() => ServerProcess.start(["--page", inject("page")]));
const PATIENTLY = { timeout: 60_000 };

async function beginRun(name, options) {
  const player = site.server.newPlayer();
  const tab = await site.visit({ player, ...options });
  await tab.press("Daily Labyrinth");
  await tab.field("Your name").fill(name);
  await tab.field("Show our names in the ranking").check();
  await tab.press("Begin a run");
  await tab.playing("Labyrinth - Floor 1");
  await tab.fits("daily-first-room");
  const game = await player.game((await player.daily()).unfinished[0].id);
  const friend = (await site.addMember(game, `Friend of ${name}`)).player;
  return { tab, game, friend, map: await tab.page.locator(".hud .minimap").innerHTML() };
}

test("two parties get one maze; one outlives a kill, is ranked across a restart, and is replayed", {
  timeout: 300_000,
}, async () => {
  const other = await beginRun("Iris", { size: "phone" });
  const otherMaze = (await site.connect(other.friend, other.game)).state.world.labyrinthSeed;
  await other.tab.page.close();
  const { tab, game, friend, map } = await beginRun("Ariadne", {
    viewport: { width: 900, height: 500 },
  });
  const { session: bot, crowd } = await playAsBot(friend, game.id);
  onTestFinished(() => crowd.disperse());
  expect([map, bot.state.world.labyrinthSeed]).toEqual([other.map, otherMaze]);

  await expect.poll(() => bot.state.world.run.seconds, PATIENTLY).toBeGreaterThan(3);
  tab.expectedErrors.push(SERVER_AWAY);
  await site.server.kill("SIGKILL");
  const { seconds } = bot.state.world.run;
  await tab.shows("Reconnecting");
  await site.server.restart();
  await tab.playing();
  await expect.poll(() => bot.state.world.run.seconds, PATIENTLY).toBeGreaterThan(seconds + 4);
  await tab.press("Menu");
  await tab.press("End the run");
  await tab.dialog("End the run?");
  await tab.press("End the run");
  await tab.shows("Place 1 among parties of 2");
  await tab.fits("daily-over");
  await expect
    .poll(async () => (await friend.standing(game.id)).entry.heroes[0].name)
    .toBe("Ariadne");
  const ending = resultText((await friend.standing(game.id)).entry);
  await crowd.disperse();
  await tab.page.close();

  await site.server.restart();
  for (const size of ["desktop", "phone"]) {
    const stranger = await site.visit({ size });
    await stranger.press("Daily Labyrinth");
    await stranger.press("Two");
    await expect
      .poll(() => stranger.item("Ariadne, Friend of Ariadne").innerText())
      .toContain(ending);
    await stranger.fits("daily-ranking");
    await stranger.press("Watch");
    await stranger.press("Pause");
    await stranger.press("Follow Friend of Ariadne");
    await stranger.field("Seek").fill("100");
    await stranger.press("Play");
    await stranger.fits("daily-replay");
    await stranger.press("Speed 1");
    await stranger.shows(`The run ends: ${ending}`);
    const timer = stranger.page.getByRole("timer");
    expect(await timer.innerText()).toMatch(/^(.+) \/ \1$/);
    await stranger.press("Again");
    await expect.poll(() => timer.innerText()).not.toMatch(/^(.+) \/ \1$/);
    await stranger.page.close();
  }
});
