import { Protocol } from "@colyseus/sdk";
import { expect, test } from "vitest";
import { hurtCreature } from "../../server/game/combat/hurtCreature.ts";
import { UPGRADE_IDS } from "../../shared/content/ids.ts";
import { floorLayout, labyrinthRoomId } from "../../shared/content/labyrinth/index.ts";
import { UPGRADES } from "../../shared/content/upgrades.ts";
import { act, enemiesOf, fillBag, give } from "../unit/game/playground.ts";
import { useBrowser } from "./support/visits.ts";

const site = useBrowser();

const PHONES = ["802x293", "750x342", "667x331", "568x320", "320x568", "375x553", "412x839"];
const LARGER = ["768x1024", "1024x768", "1280x720", "1920x1080", "3840x2160"];
const FRIENDS = ["Wwwwwwwwwwwwwwwwwwwwwwww", "Atalanta the Swiftfooted", "Hector of Troy"];

/** A hero with all that the HUD can show at once, before a wounded boss of the Labyrinth. */
function overload(rules, id) {
  const hero = rules.character(id);
  Object.assign(hero, { gold: 9000, score: 12850 });
  for (const upgrade of UPGRADE_IDS) {
    for (const _ of UPGRADES[upgrade].prices) act(rules, { type: "buyUpgrade", id: upgrade }, id);
  }
  for (const kind of ["RESISTANCE", "DAMAGE_BUFF", "SPEED_BUFF", "REGENERATION"]) {
    act(rules, { type: "useSlot", slot: give(rules, { kind, tier: 3 }, id) }, id);
  }
  give(rules, { kind: "BALLISTIC_SHIELD" }, id);
  act(rules, { type: "raiseShield" }, id);
  for (const kind of ["SHIELD", "BALLISTIC_SHIELD"]) give(rules, { kind }, id);
  const perk = hero.perks.find(({ id }) => id === "timeLord");
  Object.assign(perk, { progress: 1, unlocked: true, active: true });
  fillBag(rules, id);
  const { bossKey } = floorLayout({ seed: "minos", mapSize: 8 }, 1);
  act(rules, { type: "tp", level: labyrinthRoomId(1, bossKey) }, id);
  const boss = enemiesOf(hero).find(({ boss }) => boss);
  hurtCreature(boss, 50, 0, hero, rules.world);
}

test("with four heroes and long names, no two parts of the HUD overlap at any size", async () => {
  const { player, game } = await site.newGame();
  const friends = [];
  for (const name of FRIENDS) friends.push(await site.addMember(game, name));
  await site.stage(game, overload);
  await Promise.all(friends.map((friend) => site.connect(friend.player, game)));
  const tab = await site.visit({ player, hasTouch: true });
  // A hero whose page sends no input is held safe with every timer stopped, so nothing runs out.
  await tab.page.evaluate((input) => {
    const { send } = WebSocket.prototype;
    WebSocket.prototype.send = function (bytes) {
      if (new Uint8Array(bytes)[0] !== input) send.call(this, bytes);
    };
  }, Protocol.ROOM_DATA_BYTES);
  await tab.press("Continue");
  await tab.playing("Labyrinth");
  await tab.top.locator(".boss-bar").waitFor();

  for (const device of ["touch", "keyboard"]) {
    if (device === "touch") await tab.page.touchscreen.tap(400, 150);
    else await tab.page.keyboard.press("Digit1");
    await tab.page.locator(`[data-device=${device}] .hud`).waitFor();
    for (const size of [...PHONES, ...LARGER]) {
      const [width, height] = size.split("x").map(Number);
      await tab.page.setViewportSize({ width, height });
      await tab.fits(`hud-${device}-${size}`);
      const name = tab.top.locator(".friends b", { hasText: "Hector" });
      expect(await name.evaluate((b) => b.scrollWidth <= b.clientWidth), size).toBe(true);
    }
  }
  expect((await tab.page.locator(".tile").first().boundingBox()).width).toBe(144);
  const counts = [".effects li", ".friends li", ".abilities button", ".minimap", ".boss-bar"].map(
    (part) => tab.top.locator(part).count(),
  );
  expect(await Promise.all(counts)).toEqual([11, 3, 5, 1, 1]);
});
