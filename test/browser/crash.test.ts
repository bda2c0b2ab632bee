import { expect, inject, test } from "vitest";
import { dropAround } from "../../server/game/ground/ground.ts";
import { createItem } from "../../server/game/inventory/item.ts";
import { findLevel } from "../../shared/content/levels/index.ts";
import { TILE } from "../../shared/movement/units.ts";
import { ServerProcess } from "../support/serverProcess.ts";
import { goTo, stand } from "../unit/game/playground.ts";
import { SERVER_AWAY, useBrowser } from "./support/visits.ts";

const site = useBrowser(() => ServerProcess.start(["--page", inject("page")]));

const DEN = "Hound's Den";
const LEVEL_1 = findLevel("level1");

test("two players loot, kill and take a door; after SIGKILL both play on with no click", async () => {
  const { player, game } = await site.newGame({ difficulty: "EASY" });
  const iris = await site.addMember(game, "Iris");
  const witness = await site.addMember(game, "Witness");
  const skeleton = LEVEL_1.enemies.find(({ id }) => id === "level1:first-shade");
  await site.stage(
    game,
    (rules, first, second) => {
      // The first yard: a skeleton, then a wall to stop at, with nothing to jump in between.
      stand(rules.character(first), { x: skeleton.x - 4 * TILE, y: skeleton.y });
      dropAround(
        rules.character(first).stage,
        skeleton,
        [createItem({ kind: "AXE" })],
        rules.world,
      );
      goTo(rules, "level1:to-nether-hounds-den", second);
    },
    [game.memberId, iris.memberId],
  );
  const watcher = await site.connect(witness.player, game);
  const small = { viewport: { width: 900, height: 500 } };
  const tabs = [await site.resume(player, small), await site.resume(iris.player, small)];
  const [first, second] = tabs;
  await Promise.all(tabs.map((tab) => tab.playing("Level 1")));

  await second.use();
  await second.playing(DEN);

  const { keyboard } = first.page;
  await keyboard.press("Digit2");
  await keyboard.down("KeyJ");
  await expect.poll(() => watcher.state.world.kills).toBe(1);
  await keyboard.up("KeyJ");
  await keyboard.down("KeyD");
  await expect.poll(() => first.counter("gold")).toBeGreaterThan(50);
  await expect.poll(async () => (await first.hotbar()).join()).toContain("Basic Axe");
  await keyboard.up("KeyD");

  const snapshot = async () => ({
    heroes: await Promise.all(
      tabs.map(async (tab) => ({
        level: await tab.page.locator(".world").getAttribute("aria-label"),
        gold: await tab.counter("gold"),
        score: await tab.counter("score"),
        hotbar: await tab.hotbar(),
      })),
    ),
    kills: watcher.state.world.kills,
    enemies: watcher.stage.enemies.size,
    loot: Array.from(watcher.stage.pickups.values(), (pickup) => JSON.stringify(pickup)).sort(),
  });
  await Promise.all(tabs.map((tab) => tab.page.locator(".save-mark.saved").waitFor()));
  const before = await snapshot();
  expect(before.loot.length).toBeGreaterThan(0);

  for (const tab of tabs) tab.expectedErrors.push(SERVER_AWAY);
  await site.server.kill("SIGKILL");
  await Promise.all(tabs.map((tab) => tab.shows("Reconnecting")));
  await site.server.restart();
  await Promise.all(tabs.map((tab) => tab.playing()));
  await expect.poll(() => watcher.rejoins).toBeGreaterThan(0);
  expect(await snapshot()).toEqual(before);

  await second.use();
  await second.playing("Level 1");
});
