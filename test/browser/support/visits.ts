import type { Browser } from "playwright-core";
import { afterAll, afterEach, beforeAll, beforeEach, expect, inject } from "vitest";
import { GameSession } from "../../../client/net/session.ts";
import { openSaves } from "../../../server/access/openSaves.ts";
import { TestServer } from "../../support/server.ts";
import { codeOf } from "../../support/serverRequests.ts";
import { open } from "../../unit/game/playground.ts";
import { launchChromium } from "./chromium.ts";
import { SIZES, Tab } from "./tab.ts";

/** Runs if it is ever treated as HTML, and is as long as a name may be. */
export const HOSTILE_NAME = "<img src=x onerror=f()>";
export const SERVER_AWAY = /ERR_CONNECTION|ERR_EMPTY_RESPONSE|WebSocket|status of 503/;

const startInProcess = () => TestServer.start({ debug: true, page: inject("page") });

/** Gives each test a fresh server, and fails it if any of its pages logged an error. */
export function useBrowser(startServer = startInProcess) {
  let browser: Browser;
  const tabs = [];
  const sessions = [];
  const site = {
    server: undefined,

    /** A new browser profile. With `player`, it is one that already holds that player's secret. */
    async visit({ size = "desktop", player, url = site.server.url, ...options } = {}) {
      const localStorage = player
        ? [{ name: "ascent.secret", value: JSON.stringify(player.secret) }]
        : [];
      const context = await browser.newContext({
        ...SIZES[size],
        ...options,
        storageState: { cookies: [], origins: [{ origin: site.server.url, localStorage }] },
      });
      context.setDefaultTimeout(30_000);
      return site.openTab(context, size, url);
    },

    async openTab(context, size, url) {
      const tab = new Tab(await context.newPage(), size);
      tabs.push(tab);
      await tab.page.goto(url);
      return tab;
    },

    async newGame(settings = {}) {
      const player = site.server.newPlayer();
      const game = await player.newGame({
        playerName: "Ariadne",
        labyrinthSeed: "minos",
        ...settings,
      });
      return { player, game };
    },

    async addMember(game, name) {
      const player = site.server.newPlayer();
      const { memberId } = await player.acceptInvite(codeOf(game.invite.url), name);
      return { player, memberId };
    },

    /** Someone online without a browser, which would cost a test far more. */
    async connect(player, game) {
      const session = new GameSession(player, game.id);
      sessions.push(session);
      await expect.poll(() => session.status).toBe("playing");
      return session;
    },

    /** Plays `arrange` on the stored game with the real rules, while the server is stopped. */
    async stage(game, arrange, members = [game.memberId]) {
      await (site.server.stop?.() ?? site.server.kill("SIGTERM"));
      const saves = await openSaves({ saves: site.server.saves });
      const { game: rules } = open((await saves.read(game.id)).document, members);
      arrange(rules, ...members);
      await saves.replace(game.id, rules.capture(), {
        kind: "manual",
        place: rules.placeOf(members[0]),
      });
      await saves.close();
      await site.server.restart();
    },

    /** A tab in a game of one, which `arrange` has played up to some moment. */
    async staged(arrange, options = {}) {
      const { player, game } = await site.newGame();
      await site.stage(game, arrange);
      return site.resume(player, options);
    },

    async resume(player, options = {}) {
      const tab = await site.visit({ ...options, player });
      await tab.press("Continue");
      return tab;
    },
  };

  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser?.close());
  beforeEach(async () => {
    site.server = await startServer();
  });
  afterEach(async ({ task }) => {
    const closing = tabs.splice(0);
    const problems = closing.flatMap((tab) => tab.unexpectedProblems());
    if (task.result?.state === "fail" && process.env.SCREENSHOTS) {
      await closing
        .at(-1)
        ?.page.screenshot({ path: `${process.env.SCREENSHOTS}/failed/${task.name}.png` });
    }
    await Promise.all(browser.contexts().map((context) => context.close()));
    await Promise.all(sessions.splice(0).map((session) => session.leave()));
    await site.server.close();
    expect(problems).toEqual([]);
  });
  return site;
}
