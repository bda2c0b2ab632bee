import { describe, expect, test } from "vitest";
import { LEVELS } from "../../shared/content/levels/index.ts";
import { PASSAGE_COVERS, PASSAGE_DOOR } from "../../shared/content/passage.ts";
import {
  act,
  enemiesOf,
  give,
  goTo,
  hit,
  openExits,
  slay,
  talkTo,
  useDoor,
} from "../unit/game/playground.ts";
import { HOSTILE_NAME, SERVER_AWAY, useBrowser } from "./support/visits.ts";

const site = useBrowser();

const stagedTab = (size, arrange) => site.staged(arrange, { size });

function slayAllIn(rules, id, level) {
  act(rules, { type: "tp", level }, id);
  for (const enemy of enemiesOf(rules.character(id))) slay(rules, enemy, id);
}

/** A hero with everything that the HUD can show, all at once. */
function equip(rules, id) {
  const hero = rules.character(id);
  Object.assign(hero, { gold: 1300, score: 12850 });
  for (const upgrade of ["sword_damage", "shield_durability", "endurance"]) {
    act(rules, { type: "buyUpgrade", id: upgrade }, id);
  }
  act(rules, { type: "useSlot", slot: give(rules, { kind: "RESISTANCE", tier: 3 }, id) }, id);
  give(rules, { kind: "SHIELD" }, id);
  give(rules, { kind: "BALLISTIC_SHIELD" }, id);
  give(rules, { kind: "AXE", tier: 3 }, id);
  give(rules, { kind: "HEALTH_POTION", tier: 2, quantity: 3 }, id);
  Object.assign(
    hero.perks.find((perk) => perk.id === "timeLord"),
    { progress: 1, unlocked: true, active: true },
  );
}

describe.each(["desktop", "phone", "phone on its side"])("on a %s", (size) => {
  test("a newcomer sets up a game, saves, leaves, and finds it in a slot", async () => {
    const tab = await site.visit({ size });
    expect(await tab.field("Your name").inputValue()).toMatch(/^\w+ \w+$/);
    await tab.fits("title");

    await tab.press("Settings");
    await tab.fits("settings");
    await tab.press("Controls");
    await tab.fits("controls");
    await tab.press("Recovery code");
    await tab.press("Show my code");
    await tab.fits("recovery-code");
    await tab.press("Close");

    await tab.press("New game");
    await tab.fits("new-game");
    await tab.top.getByRole("radio", { name: /Hard/ }).check();
    await tab.field("Your name").fill("x".repeat(25));
    await tab.press("Begin the climb");
    await tab.shows("at most 24 characters");
    await tab.field("Your name").fill("Ariadne");
    await tab.field("Name of the game").fill("Friday climb");
    await tab.field("Labyrinth seed").fill("minos");
    await tab.top.getByRole("slider").fill("12");
    await tab.press("Begin the climb");
    await tab.playing("Level 1");
    await tab.fits("arrival");
    expect(await tab.counter("gold")).toBe(50);

    await tab.press("Journal");
    await tab.press("Labyrinth");
    await tab.shows("12 rooms a floor");
    expect(await tab.field("Seed").inputValue()).toBe("minos");
    await tab.press("Close");

    await tab.press("Menu");
    await tab.dialog("Paused");
    await tab.fits("pause");
    await tab.press("Save");
    await tab.shows("Game saved.");
    await tab.press("Load");
    await tab.item("Ariadne").waitFor();
    await tab.fits("history");
    await tab.press("Close");
    await tab.press("Restart");
    await tab.fits("confirm");
    await tab.press("Cancel");
    await tab.press("Game settings");
    await tab.field("Name of the game").fill("Saturday climb");
    await tab.fits("game-settings");
    await tab.press("Apply");
    await tab.press("Save and leave");

    await tab.button("Continue").waitFor();
    await tab.fits("title-continue");
    await tab.press("Saves");
    expect(await tab.item("Saturday climb").innerText()).toMatch(
      /Level 1.*Hard.*just now.*Ariadne/s,
    );
    await tab.shows("Slot 4 is empty");
    await tab.fits("slots");
  });

  test("a hero trades with Hermes and reads the journal", async () => {
    const tab = await stagedTab(size, (rules, id) => {
      talkTo(rules, "level1:wizard", id);
      slayAllIn(rules, id, "nether-hounds-den");
      goTo(rules, "level1:hermes", id);
      rules.character(id).gold = 200;
    });
    await tab.playing();
    await tab.use();
    await tab.dialog("Hermes's shop");
    await tab.press("Buy Health Potion for 17 gold");
    await tab.button("Buy Health Potion: Sold out").waitFor();
    expect(await tab.counter("gold")).toBe(183);
    await tab.fits("shop");
    await tab.press("Sell");
    await tab.fits("shop-sell");
    await tab.top.getByRole("button", { name: /^Sell Health Potion/ }).click();
    await expect.poll(() => tab.counter("gold")).toBeGreaterThan(183);
    await tab.press("Pets");
    await tab.press("Buy Bat for 30 gold");
    await tab.shows("Following");
    await tab.fits("shop-pets");
    await tab.press("Upgrades");
    await tab.press("Buy Sword Damage for 40 gold");
    await tab.button("Buy Sword Damage for 35 gold").waitFor();
    await tab.fits("shop-upgrades");
    await tab.press("Spins");
    const before = await tab.counter("gold");
    await tab.press("Standard spin for 20 gold");
    await expect.poll(() => tab.counter("gold")).toBeLessThan(before);
    await tab.fits("shop-spins");
    await tab.press("Buy");
    await tab.press("Buy Basic Axe for 30 gold");
    await tab.press("Close");

    await tab.press("Journal");
    await tab.shows("Return to Wizard");
    await tab.fits("quests");
    await tab.press("Perks");
    await tab.shows("Collect 5 shields: 0 of 5");
    await tab.fits("perks");
    await tab.press("Pets");
    await tab.press("Bat follows you");
    await tab.shows(/^Resting$/);
    await tab.press("Bag");
    await tab.fits("bag");
    await tab.press("Drop Basic Axe");
    await expect.poll(async () => (await tab.hotbar()).join()).not.toContain("Axe");
  });

  test("a hero hands in a quest and sees it in the ledger", async () => {
    const tab = await stagedTab(size, (rules, id) => {
      talkTo(rules, "level1:wizard", id);
      slayAllIn(rules, id, "level1");
      rules.step();
      goTo(rules, "level1:wizard", id);
    });
    await tab.playing();
    await tab.use();
    await tab.dialog("Wizard");
    await tab.shows("Completed, for a tier-3 sword");
    await tab.fits("dialogue");
    await tab.press("Farewell");
    expect(await tab.hotbar()).toContain("Slot 1: Basic Sword (Tier 3)");
    await tab.press("Journal");
    await tab.shows("Completed quests: 1");
  });

  test("a full party's HUD fits, with a boss, a minimap and names that stay text", async () => {
    const { player, game } = await site.newGame({
      name: HOSTILE_NAME,
      labyrinthSeed: HOSTILE_NAME,
    });
    const friends = [];
    for (const name of [HOSTILE_NAME, "Bold Hector", "Iris"])
      friends.push(await site.addMember(game, name));
    await site.stage(game, (rules, id) => {
      equip(rules, id);
      act(rules, { type: "tp", level: "level3" }, id);
      const zeus = enemiesOf(rules.character(id)).find(({ id }) => id === "level3:boss");
      zeus.health -= 120;
    });
    for (const friend of friends) await site.connect(friend.player, game);
    const tab = await site.resume(player, { size });
    await tab.playing("Level 3");
    await tab.top.getByRole("meter", { name: "Zeus" }).waitFor();
    expect(await tab.item(HOSTILE_NAME).textContent()).toContain("Level 1");
    await tab.shows("6 kills");
    await tab.fits("hud");
    await tab.press("Ballistic Shield");
    await tab.top
      .getByRole("list", { name: "Effects" })
      .getByRole("img", { name: "Ballistic Shield" })
      .waitFor();

    await tab.teleport("Labyrinth - Floor 1");
    expect(await tab.top.locator(".minimap").textContent()).toContain(`Seed: ${HOSTILE_NAME}`);
    await tab.fits("labyrinth");
    await tab.press("Journal");
    await tab.press("Labyrinth");
    await tab.top.getByRole("img", { name: /Map of floor 1/ }).waitFor();
    await tab.fits("labyrinth-map");
    await tab.press("Close");

    await tab.press("Menu");
    await tab.shows("The game goes on");
    await tab.press("Party and invite");
    await tab.shows("only works on this computer");
    await tab.fits("party");
    await tab.press("Remove", tab.item(HOSTILE_NAME));
    await tab.shows(`${HOSTILE_NAME} loses their hero`);
    await tab.press("Cancel");
    await tab.press("Close");
    await tab.press("Leave");
    await tab.shows(HOSTILE_NAME);
    await tab.press("Saves");
    await tab.shows(`Ariadne, ${HOSTILE_NAME}`);
    expect(await tab.page.locator("img").count()).toBe(0);
  });

  test("a fallen hero picks a perk and tries again", async () => {
    const tab = await stagedTab(size, (rules, id) => {
      slayAllIn(rules, id, "level1");
      goTo(rules, "level1:crossroads-shrine", id);
      rules.step();
      hit(rules, 999, id);
      rules.step();
    });
    await tab.dialog("You have fallen");
    await tab.shows("That uses one of your 3 lives.");
    await tab.press("Max Health");
    await tab.fits("death");
    await tab.press("Try again");
    await tab.playing();
    await tab.shows("150/150");
  });

  test("a hero sneaks past the Cyclops, and pays for a miss", async () => {
    const tab = await stagedTab(size, (rules, id) => {
      slayAllIn(rules, id, "level1");
      openExits(rules);
      goTo(rules, PASSAGE_DOOR, id);
    });
    await tab.playing();
    await tab.use();
    await tab.dialog("The Cyclops passage");
    await tab.press("Next");
    await tab.shows("he sleeps lightly");
    await tab.fits("cutscene");
    await tab.press("Skip");

    await tab.shows("0/5");
    await tab.pause();
    await tab.page.waitForFunction(dashWhenMarkerIs, "outside");
    await tab.shows("98/100");
    for (let cover = 0; cover < PASSAGE_COVERS; cover++) {
      await tab.shows(`${cover}/5`);
      if (cover === 2) await tab.fits("minigame");
      await tab.page.waitForFunction(dashWhenMarkerIs, "inside");
    }
    await tab.playing("Level 2");
    await tab.shows("98/100");
  });

  test("a party that has done everything wins as Legend and Tortoise Champion", async () => {
    const tab = await stagedTab(size, (rules, id) => {
      const { world } = rules;
      Object.assign(world, {
        tortoisePlan: new Map(),
        foundTortoiseIds: new Set(["level1_a", "level2_a", "zeus_tortoise"]),
      });
      rules.character(id).gold = 500;
      const givers = ["level1:wizard", "level2:satyr", "level1:hermes"];
      for (const npc of givers) talkTo(rules, npc, id);
      act(rules, { type: "buyUpgrade", id: "attack_speed" }, id);
      for (const kind of ["SHIELD", "BALLISTIC_SHIELD"]) give(rules, { kind }, id);
      for (const level of LEVELS.filter(({ id }) => id !== "level3"))
        slayAllIn(rules, id, level.id);
      rules.step();
      for (const npc of givers) talkTo(rules, npc, id);
      slayAllIn(rules, id, "level3");
    });
    await tab.dialog("Legend");
    expect(await tab.item("Tortoise Champion").innerText()).toContain("Earned");
    await tab.fits("win");
    await tab.press("Keep exploring");
    await tab.playing("Level 3");
    await tab.press("Menu");
    await tab.press("Save and leave");
    await tab.press("Saves");
    await tab.shows("Completed");
  });
});

test("Zeus alone is a Victory with one star", async () => {
  const tab = await stagedTab("desktop", (rules, id) => slayAllIn(rules, id, "level3"));
  await tab.dialog("Victory");
  await tab.top.getByRole("img", { name: "1 of 3 stars" }).waitFor();
  expect(await tab.item("Tortoise Champion").innerText()).not.toContain("Earned");
});

test("a fallen hero with a lit shrine rises there for one life", async () => {
  const tab = await stagedTab("desktop", (rules, id) => {
    goTo(rules, "level1:crossroads-shrine", id);
    rules.step();
    hit(rules, 999, id);
    rules.step();
  });
  await tab.press("Rise at the crossroads shrine, Level 1");
  await tab.playing();
  expect(await tab.counter("lives")).toBe(2);
});

test("the Cyclops minigame carries on across a server restart", async () => {
  const tab = await stagedTab("desktop", (rules, id) => {
    useDoor(rules, PASSAGE_DOOR, id);
    act(rules, { type: "endCutscene" }, id);
  });
  await tab.ready();
  await tab.page.waitForFunction(dashWhenMarkerIs, "inside");
  await tab.shows("1/5");
  tab.expectedErrors.push(SERVER_AWAY);
  await site.server.stop();
  await tab.shows("Reconnecting");
  await site.server.restart();
  await tab.page.locator(".trouble").waitFor({ state: "detached" });
  await tab.page.waitForFunction(dashWhenMarkerIs, "inside");
  await tab.shows("2/5");
});

/** Runs in the page each frame, and judges by the drawn bar alone, as a player does. */
function dashWhenMarkerIs(wanted) {
  const { style } = document.querySelector(".timing");
  const [marker, from, to] = ["--marker", "--from", "--to"].map((name) =>
    Number(style.getPropertyValue(name)),
  );
  const hasMoved = window.lastMarker !== undefined && marker !== window.lastMarker;
  window.lastMarker = marker;
  if (!hasMoved || (marker >= from && marker <= to) !== (wanted === "inside")) return false;
  window.lastMarker = undefined;
  document.activeElement.dispatchEvent(
    new KeyboardEvent("keydown", { code: "Space", bubbles: true }),
  );
  return true;
}
