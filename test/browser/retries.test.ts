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
});

test("a purchase and a save whose answers die with the server are each made once", async () => {
  const { player, game } = await site.newGame();
  await site.stage(game, (rules, id) => {
    goTo(rules, "level1:hermes", id);
    rules.character(id).gold = 500;
  });
  const tab = await site.visit({ player });
  tab.expectedErrors.push(SERVER_AWAY);
  // The gate lets an answer out only once its effect is stored, so this is the worst moment.
  let lastWords = null;
  await tab.page.routeWebSocket(/./, (page) => {
    const server = page.connectToServer();
    let isCut = false;
    server.onMessage((message) => {
      if (lastWords && message.includes(lastWords)) {
        [lastWords, isCut] = [null, true];
        void site.server.restart();
      }
      if (!isCut) page.send(message);
    });
  });
  await tab.page.reload();
  await tab.press("Continue");
  await tab.playing();
  await tab.press("Menu");
  await tab.press("Journal");
  await tab.press("Upgrades");
  const OK = Buffer.from("\xa2ok", "latin1");
  lastWords = OK;
  await tab.press("Buy Sword Damage for 40 gold");
  await tab.shows("Reconnecting");
  await tab.top.locator("[aria-busy=true]").waitFor({ state: "detached" });
  expect(await tab.counter("gold")).toBe(460);

  await tab.press("Close");
  lastWords = OK;
  await tab.press("Save");
  await tab.shows("Reconnecting");
  await tab.shows("Game saved.");
  expect((await player.history(game.id)).filter(({ own }) => own)).toHaveLength(1);
  expect(await tab.page.locator(".toast.refused").count()).toBe(0);
});
