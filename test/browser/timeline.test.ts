import { expect, test } from "vitest";
import { HISTORY_LIMITS } from "../../server/durable/index.ts";
import { act, goTo, hit } from "../unit/game/playground.ts";
import { useBrowser } from "./support/visits.ts";

const site = useBrowser();

const entries = (tab) => tab.top.locator(".timeline li");

/** How many colours an entry's picture has, and a digest of it. */
const pictureOf = (entry) =>
  entry.locator(".picture").evaluate((canvas) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return { colours: new Set(new Uint32Array(data.buffer)).size, url: canvas.toDataURL() };
  });

test("each entry shows its place and the party's standing, and can be named and pinned", async () => {
  const { player, game } = await site.newGame();
  const iris = await site.addMember(game, "Iris");
  for (const level of ["level2", "labyrinth-1-0_0", "level3"]) {
    await site.stage(
      game,
      (rules, ...members) => {
        for (const id of members) act(rules, { type: "tp", level }, id);
        for (const id of members) Object.assign(rules.character(id), { gold: 111, score: 40 });
        rules.world.playSteps += 60 * 60 * 5;
      },
      [game.memberId, iris.memberId],
    );
  }
  const tab = await site.visit({ player });
  await tab.press("Saves");
  await tab.press("Load");
  await entries(tab).first().waitFor();
  expect(await entries(tab).first().innerText()).toMatch(/Level 3.*222.*80.*15 min played/s);
  const pictures = new Set();
  for (const entry of await entries(tab).all()) {
    await entry.scrollIntoViewIfNeeded();
    await expect.poll(async () => (await pictureOf(entry)).colours).toBeGreaterThan(20);
    pictures.add((await pictureOf(entry)).url);
  }
  expect(pictures.size).toBe(4);

  await tab.press("Name", tab.item("Level 2"));
  await tab.field("Name").fill("Foot of the mountain");
  await tab.press("Apply");
  await tab.shows("Pinned: 1 of 10");
  await tab.top.locator("[data-scrolls]").evaluate((body) => body.scrollTo(0, 0));
  await tab.fits("timeline");
  await tab.page.setViewportSize({ width: 320, height: 568 });
  await tab.fits("timeline-narrow");
  await tab.press("Load", tab.item("Foot of the mountain"));
  await tab.shows("“Foot of the mountain”, Level 2");
  await tab.press("Load");
  await tab.playing("Level 2");
});

test("one button undoes a restart, and Return never leads to the death that it brought back", async () => {
  const { player, game } = await site.newGame();
  await site.stage(game, (rules, id) => {
    goTo(rules, "level1:hermes", id);
    rules.character(id).gold = 77;
  });
  await site.stage(game, (rules, id) => hit(rules, 999, id));
  const tab = await site.resume(player);
  await tab.shows("You have not touched a shrine yet");
  await tab.press("Menu");
  await tab.press("Restart");
  await tab.dialog("Restart the game?");
  await tab.press("Restart");
  await tab.shows("You restarted the game.");
  await tab.playing();

  await tab.press("Menu");
  await tab.press("Load");
  await tab.button("Show 3 undos").waitFor();
  expect(await tab.item("Before a").count()).toBe(0);
  await tab.press("Undo the last restart");
  await tab.shows("Your hero had fallen then.");
  await tab.press("Undo");
  await tab.dialog("You have fallen");
  await tab.press("Menu");
  await tab.press("Return to last checkpoint");
  await tab.press("Load");
  await tab.playing();
  expect(await tab.counter("gold")).toBe(77);
});

test("a member is warned before a save is pushed out, and can pin it but not another's", async () => {
  const { game } = await site.newGame();
  const iris = await site.addMember(game, "Iris");
  const session = await site.connect(iris.player, game);
  for (let count = 0; count < HISTORY_LIMITS.manualPerPlayer; count++) await session.save();
  const start = (await iris.player.history(game.id)).at(-1);
  await expect(iris.player.label(game.id, start.id, { pinned: true })).rejects.toThrow(/owner/);

  const tab = await site.resume(iris.player, { size: "phone" });
  await tab.press("Menu");
  await tab.shows("Another pushes out the oldest");
  await tab.fits("save-at-risk");
  await tab.press("History");
  await tab.press("Pin", tab.item("Next to go"));
  await tab.button("Unpin").waitFor();
  await tab.fits("history-member");
  expect(await tab.button("Load").count()).toBe(0);
  await tab.press("Close");
  await tab.top.getByText("Another pushes out").waitFor({ state: "detached" });
});
