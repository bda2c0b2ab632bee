import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { runAscent } from "../support/serverProcess.ts";
import { HOSTILE_NAME, useBrowser } from "./support/visits.ts";

const site = useBrowser();

test("one press starts a game, a copied link brings a friend in, and a reload returns", async () => {
  const owner = await site.visit({ permissions: ["clipboard-read"] });
  await owner.page.keyboard.press("Enter");
  await owner.playing();
  await owner.press("Invite");
  // As over plain HTTP, where the page has no navigator.clipboard.
  await owner.page.evaluate(() => {
    window.realClipboard = navigator.clipboard;
    delete Navigator.prototype.clipboard;
  });
  await owner.press("Copy invite link");
  await owner.shows("Copied.");
  const url = await owner.page.evaluate(() => window.realClipboard.readText());
  expect(url).toContain(`${site.server.url}/#invite=`);
  await owner.press("Close");

  const friend = await site.visit({ size: "phone", url });
  await friend.shows(/ invites you to/);
  await friend.shows(/'s ascent$/);
  await friend.fits("invited");
  await friend.field("Your name").fill(HOSTILE_NAME);
  await friend.press("Join the party");
  await friend.playing();
  expect(friend.page.url()).toBe(`${site.server.url}/`);
  await owner.shows(HOSTILE_NAME);

  await friend.page.reload();
  await friend.playing();
  await friend.press("Menu");
  await friend.button("Party").waitFor();
  expect(
    await friend.top.getByRole("button", { name: /Load|Restart|checkpoint|Game settings/ }).count(),
  ).toBe(0);
  await friend.press("Save and leave");
  await friend.press("Saves");
  await friend.shows("Games you were invited to");
  await friend.fits("slots-invited");
  await friend.press("Leave party");
  await friend.dialog("Leave the party?");
  await friend.press("Leave party");
  await friend.top.getByText("Games you were invited to").waitFor({ state: "detached" });
  await owner.button("Invite").waitFor();
});

test("the owner renews the invite, removes one friend and hands the game to another", async () => {
  const { player, game } = await site.newGame();
  const hector = await site.addMember(game, "Hector");
  const iris = await site.addMember(game, "Iris");
  const session = await site.connect(hector.player, game);
  const tab = await site.resume(player);
  await tab.press("Menu");
  await tab.press("Party and invite");
  await tab.press("Renew link");
  await tab.press("Renew");
  await expect.poll(() => tab.field("Invite link").inputValue()).not.toBe(game.invite.url);

  await tab.press("Remove", tab.item("Hector"));
  await tab.dialog("Remove from the party?");
  await tab.press("Remove");
  await expect.poll(() => session.ending?.reason).toBe("removed");

  await tab.press("Hand over", tab.item("Iris"));
  await tab.dialog("Hand the game over?");
  await tab.press("Offer it");
  await tab.button("Withdraw the offer").waitFor();
  await iris.player.takeOver(game.id);
  await tab.shows("Iris now owns this game.");
  await tab.press("Leave party");
  expect((await iris.player.game(game.id)).owned).toBe(true);
  await tab.dialog("Leave the party?");
  await tab.press("Leave party");
  await tab.button("Play").waitFor();
});

test("a game is exported, deleted, brought back, and imported with its notes", async () => {
  const { player, game } = await site.newGame({ name: "Keeper" });
  await site.stage(game, (rules, id) => {
    rules.character(id).gold = 77;
  });
  const tab = await site.visit({ player });
  await tab.press("Saves");
  const [download] = await Promise.all([tab.page.waitForEvent("download"), tab.press("Export")]);
  expect(download.suggestedFilename()).toBe("ascent-keeper.json");
  const exported = readFileSync(await download.path(), "utf8");

  await tab.press("Delete");
  await tab.dialog("Delete this game?");
  await tab.press("Delete");
  await tab.shows("Slot 1 is empty");
  await tab.fits("slots-deleted");
  await tab.press("Undo delete");
  await tab.button("Export").waitFor();

  const pick = (text) => tab.pick("Import a file", text);
  tab.expectedErrors.push(/status of 400/);
  await pick(exported.slice(0, 200));
  await tab.dialog("The file was not imported");
  await tab.press("OK");
  await pick(exported.replace(/"health": 100/, '"health": 9000'));
  await tab.dialog("Game imported");
  await tab.shows("as “Keeper 2”");
  await tab.item(/health/).waitFor();
  expect((await player.games()).activeId).toBe(game.id);
  await tab.fits("import-notes");
  await tab.press("OK");
  await tab.press("Play", tab.top.locator(".slot-card:nth-child(2):not(.empty)"));
  await tab.playing();
  expect(await tab.counter("gold")).toBe(77);
});

test("a claim link from the host gives a lost hero to a new browser", async () => {
  const { game } = await site.newGame();
  await site.stage(game, (rules, id) => {
    rules.character(id).gold = 77;
  });
  const { stdout } = await runAscent(["saves", "link", game.id, "--saves", site.server.saves]);
  const tab = await site.visit({ url: `${site.server.url}/${/#claim=\S+/.exec(stdout)[0]}` });
  await tab.press("Claim the hero");
  await tab.playing();
  expect(await tab.counter("gold")).toBe(77);
  expect(tab.page.url()).toBe(`${site.server.url}/`);
});
