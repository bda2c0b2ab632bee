import { expect, test } from "vitest";
import { dropAround } from "../../server/game/ground/ground.ts";
import { createItem } from "../../server/game/inventory/item.ts";
import { fillBag, give } from "../unit/game/playground.ts";
import { useBrowser } from "./support/visits.ts";

const site = useBrowser();

test("stone, shield and Take each act on what the player meant", async () => {
  const tab = await site.staged((rules, id) => {
    for (const kind of ["UPGRADE_STONE", "SPEED_BUFF", "SHIELD", "BALLISTIC_SHIELD"]) {
      give(rules, { kind }, id);
    }
    fillBag(rules, id);
    const { stage, body } = rules.character(id);
    dropAround(stage, { x: body.x + 48, y: body.y }, [createItem({ kind: "AXE" })], rules.world);
  });
  const keys = tab.page.keyboard;
  const selected = (slot) =>
    tab.top.getByRole("button", { name: `Slot ${slot}`, pressed: true }).waitFor();
  await tab.playing();
  await tab.press("Shield");
  await tab.top.locator(".effects").getByRole("img", { name: "Shield", exact: true }).waitFor();
  await tab.button("Ballistic Shield").waitFor();

  for (const slot of [2, 3, 4, 5]) {
    await keys.press("KeyR");
    await selected(slot);
  }
  await keys.press("KeyQ");
  await expect.poll(tab.hotbar).toContain("Slot 5: empty");
  await keys.press("KeyE");
  await expect.poll(tab.hotbar).toContain("Slot 5: Basic Axe");
  await tab.fits("taken");

  await keys.press("Digit4");
  await expect.poll(tab.hotbar).toContain("Slot 1: Basic Sword (Tier 2)");
});

test("a player who has paused is told when a friend arrives, and that they are safe", async () => {
  const { player, game } = await site.newGame();
  const iris = await site.addMember(game, "Iris");
  const tab = await site.resume(player, { size: "phone" });
  await tab.press("Menu");
  await tab.press("Save");
  await tab.shows("Game saved.");
  const session = await site.connect(iris.player, game);
  await tab.shows("Iris joined the game.");
  await tab.shows("You are safe until you resume.");
  await tab.fits("sheltered");
  await session.leave();
  await tab.shows("Iris left the game.");
});
