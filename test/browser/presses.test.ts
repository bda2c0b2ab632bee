import { expect, test } from "vitest";
import { PASSAGE_DOOR } from "../../shared/content/passage.ts";
import { goTo, useDoor } from "../unit/game/playground.ts";
import { useBrowser } from "./support/visits.ts";

const site = useBrowser();

test("a double press buys one tier, one spin and a pet that stays out", async () => {
  const tab = await site.staged((rules, id) => {
    goTo(rules, "level1:hermes", id);
    rules.character(id).gold = 500;
  });
  const { keyboard } = tab.page;
  await tab.playing();
  await tab.pressTwice("KeyE");
  await tab.dialog("Hermes's shop");

  await tab.press("Upgrades");
  await tab.button("Buy Sword Damage for 40 gold").dblclick({ delay: 60 });
  await tab.shows("Tier 1 of 3, 6 kills left");
  await tab.button("Buy Attack Speed for 50 gold").focus();
  await tab.pressTwice("Enter");
  await tab.button("Buy Attack Speed for 45 gold").waitFor();

  await tab.press("Pets");
  await tab.button("Buy Bat for 30 gold").dblclick({ delay: 60 });
  await tab.shows("Following");
  await tab.press("Spins");
  expect(await tab.counter("gold")).toBe(500 - 40 - 50 - 30);
  await tab.button("Standard spin for 20 gold").dblclick({ delay: 60 });
  const prize = await tab.top
    .getByText(/You won/)
    .first()
    .innerText();
  await keyboard.press("Escape");
  await tab.press("Menu");
  await tab.press("Save");
  await tab.shows("Game saved.");
  await tab.press("Journal");
  const goldWon = Number(/(\d+) gold/.exec(prize)?.[1] ?? 0);
  expect(await tab.counter("gold")).toBe(380 - 20 + goldWon);
});

test("a double tap on Use goes through a door once", async () => {
  const tab = await site.staged((rules, id) => goTo(rules, "level1:to-nether-hounds-den", id));
  await tab.playing("Level 1");
  // The second press comes as soon as the other side is shown, the worst moment for it.
  await tab.page.evaluate(() => {
    const press = () => dispatchEvent(new KeyboardEvent("keydown", { code: "KeyE" }));
    const arrival = new MutationObserver(() => {
      arrival.disconnect();
      press();
    });
    arrival.observe(document.querySelector(".world"), { attributeFilter: ["aria-label"] });
    press();
  });
  await tab.playing("Hound's Den");
  await tab.press("Menu");
  await tab.press("Save");
  await tab.shows("Game saved.");
  expect(await tab.page.locator(".world").getAttribute("aria-label")).toContain("Hound's Den");
});

test("in the passage, Begin pressed twice is no miss, and the keys outlive a click on the picture", async () => {
  const tab = await site.staged((rules, id) => useDoor(rules, PASSAGE_DOOR, id));
  const { keyboard } = tab.page;
  await tab.ready();
  await tab.top.locator(".cave").click();
  await keyboard.press("Space");
  await tab.shows("he sleeps lightly");
  await tab.press("Next");
  await tab.page.evaluate(() => {
    new MutationObserver((_changes, observer) => {
      if (!document.querySelector(".timing")) return;
      observer.disconnect();
      document.querySelector("dialog .primary").dispatchEvent(new PointerEvent("pointerdown"));
    }).observe(document.body, { subtree: true, childList: true });
  });
  await tab.press("Begin");
  await tab.shows("0/5");

  await tab.top.locator(".cave").click();
  await keyboard.press("Escape");
  await tab.press("Save");
  await tab.shows("Game saved.");
  await tab.press("Resume");
  await tab.shows("100/100");
  await keyboard.press("KeyJ");
  await tab.shows(/Unseen|He saw you/);
});

test("jumping on while the owner deletes the game answers nothing", async () => {
  const { player, game } = await site.newGame();
  const iris = await site.addMember(game, "Iris");
  const tab = await site.resume(iris.player);
  await tab.playing();
  const jumps = setInterval(() => tab.page.keyboard.press("Space"), 150);
  try {
    await player.deleteGame(game.id);
    await tab.dialog("Game deleted");
    await tab.page.waitForTimeout(2000);
  } finally {
    clearInterval(jumps);
  }
  await tab.press("Back to title");
  await tab.button("Play").waitFor();
  expect((await iris.player.games()).slots.filter(Boolean)).toEqual([]);
});

test("a delete that is on its way cannot be cancelled, and the list then shows it", async () => {
  const { player, game } = await site.newGame();
  const tab = await site.visit({ player });
  let release = () => {};
  const held = new Promise((resolve) => {
    release = resolve;
  });
  await tab.page.route(`**/games/${game.id}`, (route) => held.then(() => route.continue()));
  await tab.press("Saves");
  await tab.press("Delete");
  await tab.dialog("Delete this game?");
  await tab.press("Delete");
  await tab.shows("Waiting for the server");
  await tab.button("Cancel").click({ force: true });
  await tab.page.keyboard.press("Escape");
  await tab.shows("Waiting for the server");
  release();
  await tab.shows("Slot 1 is empty");
});

test("Continue opens the game that it names, whatever was left in the New game form", async () => {
  const { player } = await site.newGame({ name: "Shown", difficulty: "HARD" });
  const tab = await site.visit({ player });
  await tab.press("New game");
  await tab.field("Your name").fill("");
  await tab.press("Close");
  await tab.page.waitForLoadState("networkidle");
  await tab.shows("Shown");
  await tab.page.route("**/api/games", () => {});
  await player.newGame({ playerName: "Ariadne", name: "Played since" });
  await tab.press("Continue");
  await tab.playing();
  await tab.press("Menu");
  await tab.press("Game settings");
  expect(await tab.field("Name of the game").inputValue()).toBe("Shown");
});
