import { readFileSync } from "node:fs";
import jsQR from "jsqr";
import { expect, test } from "vitest";
import { keyLinkOf, recoveryCodeOf } from "../../client/net/secret.ts";
import { goTo } from "../unit/game/playground.ts";
import { behindTls } from "./support/tlsProxy.ts";
import { SERVER_AWAY, useBrowser } from "./support/visits.ts";

const site = useBrowser();

/** Reads the square as a camera would: from a picture of it. */
async function scan(tab) {
  const picture = await tab.top.locator(".qr-code").screenshot();
  const { data, width, height } = await tab.page.evaluate(
    async (bytes) => {
      const bitmap = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
      const brush = new OffscreenCanvas(bitmap.width, bitmap.height).getContext("2d");
      brush.drawImage(bitmap, 0, 0);
      const { data } = brush.getImageData(0, 0, bitmap.width, bitmap.height);
      return { data, width: bitmap.width, height: bitmap.height };
    },
    [...picture],
  );
  return jsQR(new Uint8ClampedArray(data), width, height)?.data;
}

test("after real progress the game asks once to keep the key, whose QR code and file bring it back", async () => {
  const { player, game } = await site.newGame({ name: "Far away" });
  await site.stage(game, (rules, id) => goTo(rules, "level1:crossroads-shrine", id));
  const tab = await site.resume(player);
  await tab.top.locator(".flagged").waitFor();
  await tab.press("Menu");
  await tab.fits("key-reminder");
  await tab.press("Keep a copy");
  await tab.fits("keep-key");
  const url = await scan(tab);
  const [download] = await Promise.all([
    tab.page.waitForEvent("download"),
    tab.press("Save as a file"),
  ]);
  await tab.press("Done");
  await tab.press("Leave");
  await tab.button("Continue").waitFor();
  expect(await tab.top.getByText("Only this browser").count()).toBe(0);

  const phone = await site.visit({ size: "phone", url });
  await phone.shows("Far away");
  expect(phone.page.url()).not.toContain("#");
  await phone.fits("key-link");
  await phone.press("Use this key");
  await phone.button("Continue").waitFor();
  await phone.press("New game");
  expect(await phone.field("Your name").inputValue()).toBe("Ariadne");

  const other = await site.visit();
  await other.press("Settings");
  await other.press("Recovery code");
  await other.pick("Open a key file", readFileSync(await download.path(), "utf8"));
  await other.shows("Far away");
});

test("another code keeps both sets of games, all seven groups are in view, and a typo changes nothing", async () => {
  const here = await site.newGame({ name: "Close by" });
  const there = await site.newGame({ name: "Far away" });
  await site.stage(here.game, (rules, id) => {
    rules.character(id).score = 500;
  });
  const viewport = { width: 320, height: 568 };
  const tab = await site.visit({ size: "phone", viewport, player: here.player });
  await tab.shows("Only this browser has the key");
  await tab.fits("title-key-reminder");
  await tab.press("Settings");
  await tab.press("Recovery code");
  await tab.press("Show my code");
  const code = tab.field("Your recovery code");
  expect(await code.inputValue()).toBe(recoveryCodeOf(here.player.secret));
  expect(
    await code.evaluate((box) => [
      box.scrollWidth - box.clientWidth,
      box.scrollHeight - box.clientHeight,
    ]),
  ).toEqual([0, 0]);
  await tab.press("Hide my code");

  async function enter({ secret }) {
    await tab.field("Code from the other browser").fill(recoveryCodeOf(secret).toLowerCase());
    await tab.press("Use this code");
  }
  await enter(site.server.newPlayer());
  await tab.shows("No games on this server belong to that code.");
  await enter(there.player);
  await tab.dialog("Both keys are kept");
  await tab.fits("both-keys");
  await tab.page.reload();
  await tab.shows("Far away");
  await tab.press("Saves");
  await tab.item("Close by").scrollIntoViewIfNeeded();
  await tab.fits("slots-other-key");
  await tab.press("Play", tab.item("Close by"));
  await tab.playing();
  expect(await tab.counter("score")).toBe(500);
});

test("under HTTPS the games outlive a clearing of script storage", async () => {
  const { player } = await site.newGame({ name: "Kept" });
  const origin = await behindTls(site.server.url);
  const tab = await site.visit({ url: keyLinkOf(origin, player.secret), ignoreHTTPSErrors: true });
  await tab.press("Use this key");
  await tab.button("Continue").waitFor();
  expect(await tab.page.evaluate(() => document.cookie)).toBe("");
  await tab.page.evaluate(() => localStorage.clear());
  await tab.page.reload();
  await tab.shows("Kept");
  await tab.press("Continue");
  await tab.playing();
});

test("a title that cannot reach the server says so, and shows the games once it can", async () => {
  const { player } = await site.newGame({ name: "Still here" });
  const tab = await site.visit({ player, url: "about:blank" });
  tab.expectedErrors.push(SERVER_AWAY);
  await tab.page.route("**/api/**", (route) => route.abort("connectionrefused"));
  await tab.page.goto(site.server.url);
  await tab.shows("The server cannot be reached.");
  expect(await tab.button("Play").count()).toBe(0);
  await tab.fits("title-unreachable");
  await tab.page.unrouteAll();
  await tab.shows("Still here");
});

test("after an export and an import, the owner gives a friend their hero back", async () => {
  const { player, game } = await site.newGame({ name: "Together" });
  const hector = await site.addMember(game, "Hector");
  await site.stage(
    game,
    (rules, _owner, id) => {
      rules.character(id).gold = 77;
    },
    [game.memberId, hector.memberId],
  );
  const owner = await site.visit({ player });
  await owner.press("Saves");
  await owner.pick("Import a file", JSON.stringify(await player.exportGame(game.id)));
  await owner.shows("Waiting for their players: Hector.");
  await owner.press("OK");
  await owner.press("Party", owner.item("Together 2"));
  await owner.button("Give to a friend").waitFor();
  await owner.fits("party-waiting");
  await owner.press("Give to a friend");
  const url = await owner.field("Link to the hero").inputValue();

  const friend = await site.visit({ size: "phone", url, player: hector.player });
  await friend.top.getByRole("button", { name: "I am Hector", pressed: true }).waitFor();
  await friend.fits("invited-waiting-hero");
  await friend.press("Join the party");
  await friend.playing();
  expect(await friend.counter("gold")).toBe(77);

  await friend.page.goto(url);
  await friend.shows("Welcome back, Hector");
  expect(await friend.field("Your name").count()).toBe(0);
});
