import { appendFileSync, cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, inject, test } from "vitest";
import {
  AUTOSAVE_FILES,
  CHECKPOINTS_FILE,
  fileNameOf,
  layoutOf,
} from "../../server/durable/files/layout.ts";
import { troubledDisk } from "../support/troubledDisk.ts";
import { SERVER_AWAY, useBrowser } from "./support/visits.ts";

const site = useBrowser();

function damage(game, files) {
  const folder = join(layoutOf(site.server.saves).present, fileNameOf(game.id));
  for (const file of files) writeFileSync(join(folder, file), "not a save");
}

describe.each(["desktop", "phone"])("on a %s", (size) => {
  test("a second tab takes the hero over, and the first can take it back", async () => {
    const { player } = await site.newGame();
    const first = await site.resume(player, { size });
    await first.playing();
    const second = await site.openTab(first.page.context(), size, site.server.url);
    await second.press("Continue");
    await first.dialog("Playing somewhere else");
    await first.fits("other-tab");
    await first.press("Play here instead");
    await first.playing();
    await second.dialog("Playing somewhere else");
  });

  test("an old invite and a full party are explained, and the seat is waited for", async () => {
    const { player, game } = await site.newGame();
    const renewed = await player.renewInvite(game.id);
    const tab = await site.visit({ size, url: game.invite.url });
    tab.expectedErrors.push(/status of 4\d\d/);
    await tab.shows("This invite is no longer valid");
    await tab.fits("invalid-invite");
    await tab.press("Not now");
    expect(tab.page.url()).not.toContain("#");

    const owner = await site.connect(player, game);
    for (const name of ["Ajax", "Iris", "Jason"]) {
      await site.connect((await site.addMember(renewed, name)).player, game);
    }
    await tab.page.goto(renewed.invite.url);
    await tab.press("Join the party");
    await tab.dialog("The party is full");
    await tab.fits("party-full");
    await owner.leave();
    await tab.playing();
  });

  test("a slow disk, a full disk and a lost server are each shown, and each passes", async () => {
    const disk = troubledDisk();
    // The journal is opened anew, on that disk.
    await site.server.restart();
    const { player } = await site.newGame();
    const tab = await site.resume(player, { size });
    const mark = (name) => tab.top.locator(`.save-mark.${name}`).waitFor();
    await tab.playing();
    await mark("saved");

    disk.hold();
    await tab.press("Journal");
    await tab.press("Upgrades");
    await tab.press("Buy Sword Damage for 40 gold");
    await tab.press("Close");
    await mark("behind");
    disk.isFull = true;
    disk.release();
    await mark("failed");
    await tab.shows("Saving failed");
    await tab.fits("save-failed");
    await tab.press("Menu");
    await tab.press("Save and leave");
    await tab.shows("could not write the save");
    await tab.press("Leave");
    await tab.dialog("Leave without saving?");
    await tab.press("Cancel");
    disk.isFull = false;
    await mark("saved");
    await tab.press("Resume");

    tab.expectedErrors.push(SERVER_AWAY);
    await site.server.stop();
    await tab.shows("Reconnecting");
    await mark("offline");
    await tab.fits("reconnecting");
    await site.server.restart();
    await tab.playing();
    expect(await tab.counter("gold")).toBe(10);
    expect(await tab.page.locator(".trouble").count()).toBe(0);
  });

  test("a recovered save says so, and a damaged one keeps its slot", async () => {
    const { player, game: lost } = await site.newGame({ name: "Lost" });
    const mended = await player.newGame({ playerName: "Ariadne", name: "Mended" });
    await site.server.stop();
    damage(lost, [...AUTOSAVE_FILES, CHECKPOINTS_FILE]);
    damage(mended, AUTOSAVE_FILES);
    await site.server.restart();

    const tab = await site.visit({ size, player });
    await tab.press("Saves");
    expect(await tab.item("Lost").innerText()).toContain("Damaged");
    await tab.fits("slots-damaged");
    await tab.press("Play", tab.item("Mended"));
    await tab.dialog("This save was recovered");
    await tab.fits("recovered");
    await tab.press("OK");
    await tab.playing();
  });
});

test("after a server update the page reloads itself once, back into the game", async () => {
  const { player } = await site.newGame();
  const tab = await site.resume(player);
  await tab.playing();
  tab.expectedErrors.push(SERVER_AWAY);
  let loads = 0;
  tab.page.on("load", () => loads++);

  const page = join(site.server.folder, "newer-page");
  cpSync(inject("page"), page, { recursive: true });
  appendFileSync(join(page, "index.html"), "<!-- newer -->");
  await site.server.restart({ page });
  await tab.shows("The server was updated");
  await tab.playing();
  expect(loads).toBe(1);
});

test("a page that is still out of date after reloading stops and says so", async () => {
  const { player } = await site.newGame();
  const tab = await site.visit({ player });
  tab.expectedErrors.push(/status of 4\d\d/);
  await tab.page.route("**/seat", (route) => route.continue({ postData: '{"protocol":0}' }));
  let loads = 0;
  tab.page.on("load", () => loads++);
  await tab.press("Continue");
  await tab.shows("so this page reloaded itself");
  await tab.dialog("This page is out of date");
  await tab.top.getByText("so this page reloaded itself").waitFor({ state: "detached" });
  expect(loads).toBe(1);
});

test("a full server, a full disk and a game that keeps stopping are each called by their name", async () => {
  const { player } = await site.newGame();
  const tab = await site.visit({ player });
  tab.expectedErrors.push(/status of \d+/);
  let json = { code: "busy", error: "The server is full.", position: 3, retryAfterMs: 100 };
  await tab.page.route("**/seat", (route) =>
    json ? route.fulfill({ status: 503, json }) : route.continue(),
  );
  await tab.press("Continue");
  await tab.shows("You are number 3 in line");
  await tab.fits("in-line");
  json = { code: "unavailable", error: "The disk is full." };
  await tab.shows("The disk is full. Still trying");
  json = { code: "broken", error: "This game keeps stopping on an error in the server." };
  await tab.button("Load a checkpoint").waitFor();
  await tab.fits("broken");

  json = undefined;
  await tab.page.route("**/history", async (route) => {
    const [start] = await (await route.fetch()).json();
    await route.fulfill({ json: [{ ...start, kind: "undo", undoes: "repair" }] });
  });
  await tab.press("Load a checkpoint");
  await tab.press("Load", tab.item("Before a repair"));
  await tab.press("Undo");
  await tab.playing();
});
