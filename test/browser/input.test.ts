import { expect, test } from "vitest";
import { HeroStance, motionPose, motionX, stanceOf } from "../../shared/protocol/motion.ts";
import { give, goTo } from "../unit/game/playground.ts";
import { useBrowser } from "./support/visits.ts";

const site = useBrowser();

/** A tab in play, and its hero as the server shows it to a friend. */
async function watchedHero(options = {}) {
  const { player, game } = await site.newGame();
  const friend = await site.connect((await site.addMember(game, "Iris")).player, game);
  const tab = await site.resume(player, options);
  await tab.playing();
  const hero = () => friend.stage.heroes.get(game.memberId);
  await expect.poll(hero).toBeDefined();
  const stance = () => stanceOf(motionPose(hero().motion));
  return {
    tab,
    keys: tab.page.keyboard,
    x: () => motionX(hero().motion),
    attacks: () => hero().attack >> 2,
    comesTo: (name) => expect.poll(stance, { interval: 10 }).toBe(HeroStance[name]),
  };
}

test("a tap shorter than a frame attacks, and a lost focus, hidden tab or menu lets go", async () => {
  const { tab, keys, attacks, comesTo } = await watchedHero();
  await keys.down("KeyS");
  await comesTo("crouch");
  await tab.page.evaluate(() => dispatchEvent(new Event("blur")));
  await comesTo("idle");
  await keys.up("KeyS");

  await keys.down("KeyS");
  await comesTo("crouch");
  await tab.page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  await comesTo("idle");
  await keys.up("KeyS");

  await keys.down("KeyS");
  await comesTo("crouch");
  await keys.press("Escape");
  await comesTo("idle");
  await keys.up("KeyS");
  await keys.press("Escape");
  await tab.playing();

  await tab.page.evaluate(() => {
    for (const type of ["keydown", "keyup"])
      dispatchEvent(new KeyboardEvent(type, { code: "KeyJ" }));
  });
  await expect.poll(attacks).toBe(1);
});

test("keys are rebound with the keyboard alone, a clash swaps them, and they outlive a reload", async () => {
  const { tab, keys, comesTo } = await watchedHero();
  async function steer(arrows, name) {
    for (const arrow of arrows) await keys.press(`Arrow${arrow}`);
    expect(await tab.focused()).toBe(name);
    await keys.press("Enter");
  }
  await keys.press("Escape");
  await expect.poll(tab.focused).toBe("Resume");
  await keys.press("Tab");
  await steer(["Down", "Right"], "Settings");
  await tab.dialog("Settings");
  await steer(["Right"], "Controls");
  await tab.button("Crouch, climb down, key 1: S").focus();
  await tab.pause();
  await keys.press("Enter");
  await tab.shows("Press a key");
  await keys.press("KeyJ");
  await tab.shows("J was taken from “Attack”, which is now S or X.");
  await keys.press("Escape");
  await expect.poll(tab.focused).toBe("Settings");

  await tab.page.reload();
  await tab.playing();
  await keys.down("KeyJ");
  await comesTo("crouch");
});

test("a gamepad moves the hero and works the menus", async () => {
  const { tab, x, attacks } = await watchedHero();
  await tab.page.evaluate(() => {
    window.pad = { axes: [0, 0], buttons: Array.from({ length: 16 }, () => ({ pressed: false })) };
    navigator.getGamepads = () => [window.pad];
    dispatchEvent(new Event("gamepadconnected"));
  });
  const push = (button) =>
    tab.page.evaluate(async (index) => {
      for (const pressed of [true, false]) {
        window.pad.buttons[index].pressed = pressed;
        await new Promise(requestAnimationFrame);
        await new Promise(requestAnimationFrame);
      }
    }, button);
  const [A, B, X, BACK, START, DOWN] = [0, 1, 2, 8, 9, 13];

  const start = x();
  await tab.page.evaluate(() => window.pad.axes.fill(-1, 0, 1));
  await expect.poll(x).toBeLessThan(start);
  await tab.page.evaluate(() => window.pad.axes.fill(0));
  await push(X);
  await expect.poll(attacks).toBeGreaterThan(0);

  await push(START);
  await tab.dialog("Menu");
  await push(DOWN);
  expect(await tab.focused()).toBe("Save");
  await push(A);
  await tab.shows("Game saved.");
  await push(B);
  await tab.playing();

  await tab.page.evaluate(() => window.pad.axes.fill(1, 1));
  await push(BACK);
  await tab.dialog("Call to the party");
});

test("two thumbs move and attack at once", async () => {
  const { tab, x, attacks, comesTo } = await watchedHero({ size: "phone" });
  const screen = await tab.page.context().newCDPSession(tab.page);
  const stick = await tab.page.locator(".stick").boundingBox();
  const hit = await tab.button("Hit").boundingBox();
  const left = { id: 1, x: stick.x + 15, y: stick.y + stick.height / 2 };
  const right = { id: 2, x: hit.x + hit.width / 2, y: hit.y + hit.height / 2 };

  const start = x();
  await screen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [left, right] });
  await expect.poll(x).toBeLessThan(start);
  await expect.poll(attacks).toBeGreaterThan(1);
  const down = { id: 1, x: stick.x + stick.width / 2, y: stick.y + stick.height - 10 };
  await screen.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [down, right] });
  await comesTo("crouch");
  await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await comesTo("idle");

  async function tapBesideThumb(name) {
    const { x, y } = await tab.button(name).boundingBox();
    const finger = { id: 2, x: x + 20, y: y + 20 };
    await screen.send("Input.dispatchTouchEvent", {
      type: "touchStart",
      touchPoints: [down, finger],
    });
    await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [finger] });
  }
  await screen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [down] });
  await tapBesideThumb("Menu");
  await tab.dialog("Menu");
  await tapBesideThumb("Resume");
  await tab.playing();
  await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });

  await tab.page.evaluate(() => addEventListener("click", () => console.error("A stray click")));
  await tab.press("Slot 2: Basic Bow");
  await tab.top.getByRole("button", { name: "Slot 2: Basic Bow", pressed: true }).waitFor();
});

test("a right click strikes while the left button is held", async () => {
  const { tab, attacks } = await watchedHero();
  const { mouse } = tab.page;
  await mouse.move(600, 300);
  await mouse.down();
  await expect.poll(attacks).toBeGreaterThan(0);
  await mouse.down({ button: "right" });
  await tab.top.getByRole("button", { name: /Heavy strike: ready in/ }).waitFor();
  await mouse.up({ button: "right" });
  const before = attacks();
  await expect.poll(attacks).toBeGreaterThan(before + 1);
});

test("Enter bound to Talk still works the shop, and selling keeps the focus on a control", async () => {
  const tab = await site.staged((rules, id) => {
    goTo(rules, "level1:hermes", id);
    give(rules, { kind: "AXE" }, id);
  });
  const keys = tab.page.keyboard;
  await tab.press("Menu");
  await tab.press("Settings");
  await tab.press("Controls");
  await tab.press("Talk, take, enter, key 1: E");
  await keys.press("Enter");
  await tab.press("Close");
  await tab.press("Resume");
  await tab.playing();

  await keys.press("Enter");
  await tab.dialog("Hermes's shop");
  await tab.press("Sell");
  await tab.top.getByRole("button", { name: /^Sell Basic Axe/ }).focus();
  await keys.press("Enter");
  await expect.poll(() => tab.counter("gold")).toBeGreaterThan(50);
  await expect.poll(() => tab.top.locator("button:focus").count()).toBe(1);
});

test("reduced motion follows the system until the player chooses", async () => {
  const tab = await site.visit({ reducedMotion: "reduce" });
  const duration = () =>
    tab.top.locator(".panel").evaluate((panel) => getComputedStyle(panel).animationDuration);
  await tab.press("Settings");
  expect(await duration()).toBe("0s");
  await tab.field("Reduce motion").uncheck();
  await tab.field("Mute").check();
  await tab.page.reload();
  await tab.press("Settings");
  expect(await duration()).not.toBe("0s");
  expect(await tab.field("Mute").isChecked()).toBe(true);
});
