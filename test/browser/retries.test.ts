import { expect, inject, test } from "vitest";
import { ServerProcess } from "../support/serverProcess.ts";
import { goTo } from "../unit/game/playground.ts";
import { SERVER_AWAY, useBrowser } from "./support/visits.ts";

const site = useBrowser(() => ServerProcess.start(["--page", inject("page")]));

/** Every change reaches the server, and its first answer is lost. Gives the list of those. */
async function dropFirstAnswers(tab, onDropped = async () => {}) {
  const dropped = new Map();
  tab.expectedErrors.push(SERVER_AWAY);
  await tab.page.route("**/api/**", async (route) => {
    const request = route.request();
    const path = new URL(request.url()).pathname.replace(/\b([0-9a-f]{16}|\d+)\b/g, "*");
    const name = `${request.method()} ${path}`;
    if (request.method() === "GET" || /\/(seat|links)$/.test(path)) return route.continue();
    const key = request.headers()["idempotency-key"];
    if (dropped.has(key)) return route.continue();
    dropped.set(key, name);
    await route.fetch();
    await onDropped(name);
    await route.abort("connectionreset");
  });
  return () => [...new Set(dropped.values())];
}

test("every changing request acts once and reports no failure, when its answer is lost", async () => {
  const { player: host, game: hosted } = await site.newGame({ name: "Hosted" });
  const player = site.server.newPlayer();
  const tab = await site.visit({ player, viewport: { width: 900, height: 700 } });
  const killAfter = new Set(["POST /api/games", "POST /api/games/*/restart"]);
  const dropped = await dropFirstAnswers(tab, async (name) => {
    if (killAfter.delete(name)) await site.server.restart();
  });
  async function confirm(name, verb, scope = undefined) {
    await tab.press(name, scope);
    await tab.button("Cancel").waitFor();
    await tab.press(verb);
    await tab.button("Cancel").waitFor({ state: "detached" });
  }
  const names = async () => (await player.games()).slots.map((game) => game?.name);

  await tab.field("Your name").fill("Ann");
  await tab.press("Play");
  await tab.press("Menu");
  await tab.press("Leave");
  await tab.button("Continue").waitFor();
  await tab.press("New game");
  await tab.press("Begin the climb");
  await tab.press("Menu");
  await tab.press("Game settings");
  await tab.field("Name of the game").fill("Second");
  await tab.press("Apply");
  await confirm("Restart", "Restart");
  await tab.playing();
  await tab.press("Menu");
  await tab.press("Leave");
  const game = await player.game((await player.games()).activeId);
  const iris = await site.addMember(game, "Iris");

  await tab.press("Saves");
  await tab.press("Party", tab.item("Second"));
  await confirm("Renew link", "Renew");
  await confirm("Hand over", "Offer it");
  await tab.press("Withdraw the offer");
  await tab.button("Hand over").waitFor();
  await confirm("Remove", "Remove");
  const { invite, members } = await player.game(game.id);
  expect(await tab.field("Invite link").inputValue()).toBe(invite.url);
  expect(members.map(({ id }) => id)).not.toContain(iris.memberId);
  await tab.press("Close");

  await confirm("Delete", "Delete");
  await tab.press("Undo delete");
  await tab.item("Ann's ascent").getByText("Export").waitFor();
  // The test's own interception cannot pass a file on, so it is sent as text.
  await tab.page.evaluate(() => {
    const { fetch } = window;
    window.fetch = async (url, { body, ...rest }) =>
      fetch(url, { ...rest, body: body instanceof Blob ? await body.text() : body });
  });
  await tab.pick("Import a file", JSON.stringify(await player.exportGame(game.id)));
  await tab.press("OK");
  expect(await names()).toEqual(["Ann's ascent", "Second", "Second 2", undefined]);

  await tab.press("Load", tab.top.getByRole("listitem", { name: "Second", exact: true }));
  await tab.press("Pin");
  await tab.shows("Pinned: 1 of 10");
  await confirm("Undo the last restart", "Undo");
  await tab.playing();
  const undone = (await player.history(game.id)).flatMap(({ undoes }) => undoes ?? []);
  expect(undone).toEqual(["restore", "restart"]);

  await tab.page.goto(hosted.invite.url);
  await tab.press("Join the party");
  await tab.playing();
  await host.handOver(hosted.id, (await player.game(hosted.id)).memberId);
  await tab.shows("The owner offers you this game.");
  await tab.press("Menu");
  await tab.press("Party");
  await tab.press("Take it over");
  await tab.field("Invite link").waitFor();
  expect((await host.game(hosted.id)).party).toEqual(["Ariadne", "Ann"]);

  expect(await tab.page.locator(".toast.refused, .problem:not(:empty)").count()).toBe(0);
  expect(dropped()).toHaveLength(15);
}, 360_000);

test("a purchase and a save whose answers die with the server are each made once", async () => {
  const { player, game } = await site.newGame();
  await site.stage(game, (rules, id) => {
    goTo(rules, "level1:hermes", id);
    rules.character(id).gold = 500;
  });
  const tab = await site.visit({ player });
  tab.expectedErrors.push(SERVER_AWAY);
  await tab.page.addInitScript(() => {
    window.WebSocket = class extends WebSocket {
      constructor(...given) {
        super(...given);
        this.addEventListener(
          "message",
          (event) => window.isDeaf && event.stopImmediatePropagation(),
        );
      }
    };
  });
  /** The worst moment for a kill: the effect is stored, and the page has heard nothing of it. */
  async function pressAndKill(name, isStored) {
    await tab.button(name).evaluate((button) => {
      window.isDeaf = true;
      button.click();
    });
    await expect.poll(isStored).toBe(true);
    await site.server.kill();
    await tab.page.evaluate(() => delete window.isDeaf);
    await site.server.restart();
  }
  const ownSaves = async () => (await player.history(game.id)).filter(({ own }) => own);
  await tab.page.reload();
  await tab.press("Continue");
  await tab.playing();
  await tab.press("Menu");
  await tab.press("Journal");
  await tab.press("Upgrades");
  await pressAndKill("Buy Sword Damage for 40 gold", async () => {
    const { characters } = await player.exportGame(game.id);
    return characters[game.memberId].gold === 460;
  });
  await tab.top.locator("[aria-busy=true]").waitFor({ state: "detached" });
  expect(await tab.counter("gold")).toBe(460);

  await tab.press("Close");
  await pressAndKill("Save", async () => (await ownSaves()).length > 0);
  await tab.shows("Game saved.");
  expect(await ownSaves()).toHaveLength(1);
  expect(await tab.page.locator(".toast.refused").count()).toBe(0);
});
