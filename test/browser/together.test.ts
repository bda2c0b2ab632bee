import { matchMaker } from "@colyseus/core";
import { expect, test } from "vitest";
import { stepsIn } from "../../shared/movement/units.ts";
import { enemiesOf, fillBag, give, goTo, run, slay } from "../unit/game/playground.ts";
import { useBrowser } from "./support/visits.ts";

const site = useBrowser();

test("a downed hero calls for help, and a friend on a phone comes and helps them up", async () => {
  const { player, game } = await site.newGame();
  const guest = await site.addMember(game, "Theseus");
  const arrange = (rules, owner, friend) => {
    for (const enemy of enemiesOf(rules.character(owner))) slay(rules, enemy, owner);
    goTo(rules, "level1:gate-shrine", owner);
    fillBag(rules, friend);
  };
  await site.stage(game, arrange, [game.memberId, guest.memberId]);
  const friend = await site.resume(guest.player, { size: "phone" });
  await friend.playing();
  const owner = await site.resume(player);
  await owner.playing();
  // Laid down here, and for longer than the rules allow, so that a busy machine cannot outlast it.
  const [{ roomId }] = await matchMaker.query();
  const hero = matchMaker.getLocalRoomById(roomId).loop.game.character(game.memberId);
  Object.assign(hero, { activity: "downed", health: 0, downedSteps: stepsIn(250) });
  await owner.shows("You are down");
  await owner.page.keyboard.press("KeyT");
  await expect.poll(owner.focused).toBe("Help!");
  await Promise.all([friend.shows("Ariadne: Help!"), owner.page.keyboard.press("Enter")]);
  await Promise.all([owner.fits("downed"), friend.fits("friend-downed")]);

  await friend.press("Call to the party");
  await friend.press("Go to Ariadne");
  await owner.page.getByText("You are down").waitFor({ state: "detached" });
  await friend.fits("revived");
  await friend.press("Call to the party");
  await friend.fits("calls");
});

test("a latecomer goes to the party in one press, and asks the owner for a load", async () => {
  const { player, game } = await site.newGame();
  await site.stage(game, (rules, owner) => {
    rules.act(owner, { type: "tp", level: "level2" });
    give(rules, { kind: "SWORD", tier: 2 }, owner);
    run(rules, 60, 0, owner);
  });
  const owner = await site.resume(player);
  await owner.playing();
  const guest = await site.resume((await site.addMember(game, "Theseus")).player, {
    size: "phone on its side",
  });
  await guest.dialog("The party is ahead");
  await guest.fits("latecomer");
  await guest.press("Go to Ariadne");
  await guest.playing("Level 2 - Climb Mount Olympus");
  expect((await guest.hotbar())[0]).toContain("Tier 2");

  await guest.press("Menu");
  await guest.press("History");
  await guest.press("Ask to load", guest.top.getByRole("listitem").last());
  await guest.press("Ask");
  await owner.shows(/Theseus asks to take everyone back to Level 1/);
  await Promise.all([owner.fits("vote"), guest.fits("vote")]);
  await owner.page.keyboard.press("KeyT");
  await owner.press("Agree");
  await owner.playing("Level 1 - Out of the Underworld");
});

test("a shrine changes perks and takes offerings, and the bag drops gold", async () => {
  const tab = await site.staged((rules, id) => {
    const hero = rules.character(id);
    for (const enemy of enemiesOf(hero).slice(0, 10)) slay(rules, enemy, id);
    goTo(rules, "level1:gate-shrine", id);
    hero.gold = 200;
  });
  await tab.playing();
  await tab.fits("at-shrine");
  await tab.use();
  await tab.press("Max Health");
  await tab.press("Buy Vigour for 80 gold");
  await tab.shows("You have 1 of 5.");
  await tab.fits("shrine");
  await tab.press("Close");
  await tab.shows(/\/160$/);
  await tab.press("Journal");
  await tab.press("Bag");
  await tab.press("Drop 50 gold");
  await expect.poll(() => tab.counter("gold")).toBe(70);
  await tab.fits("bag-gold");
});
