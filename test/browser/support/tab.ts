import { join } from "node:path";
import { expect } from "vitest";
import { DOUBLE_PRESS_MS } from "../../../client/input/presses.ts";

export const SIZES = {
  desktop: { viewport: { width: 1280, height: 720 } },
  phone: {
    viewport: { width: 375, height: 667 },
    deviceScaleFactor: 2,
    hasTouch: true,
    isMobile: true,
  },
  "phone on its side": {
    viewport: { width: 800, height: 360 },
    deviceScaleFactor: 2,
    hasTouch: true,
    isMobile: true,
  },
};

/** Parts of the HUD that must never cover each other. */
const HUD_PARTS =
  ".hud button, .vitals, .effects li, .hud .save-mark, .friends li, .hud .minimap, .boss-bar, .stick";

/** One page in Chromium, used as a player uses it: by what things are called. */
export class Tab {
  problems = [];
  /** Chromium logs every failed request, so a test that provokes some names them here. */
  expectedErrors = [];
  pressed = { x: -100, y: -100 };

  constructor(page, size) {
    this.page = page;
    this.size = size;
    page.on("pageerror", (error) => this.problems.push(error.stack ?? error.message));
    page.on(
      "console",
      (message) => message.type() === "error" && this.problems.push(message.text()),
    );
    page.on("dialog", (dialog) => this.problems.push(`A script opened "${dialog.message()}"`));
  }

  /** The top dialog, or else the page. */
  get top() {
    return this.page.locator("dialog[data-covered=false], body:not(:has(dialog))");
  }

  button = (name, scope = this.top) => scope.getByRole("button", { name, exact: true }).first();
  field = (name) => this.top.getByLabel(name, { exact: true });
  item = (text) => this.top.getByRole("listitem").filter({ hasText: text }).first();
  shows = (text) => this.top.getByText(text).first().waitFor();
  dialog = (name) => this.page.getByRole("dialog", { name, exact: true }).waitFor();
  counter = async (name) => Number(await this.top.locator(`.counter.${name}`).innerText());
  hotbar = () =>
    this.page.locator(".hotbar button").evaluateAll((slots) => slots.map((slot) => slot.ariaLabel));
  focused = () =>
    this.page.evaluate(
      () => document.activeElement.ariaLabel ?? document.activeElement.textContent,
    );

  async press(name, scope) {
    const button = this.button(name, scope);
    const box = await button.boundingBox();
    const place = { x: box.x + box.width / 2, y: box.y + box.height / 2 };
    if (Math.hypot(place.x - this.pressed.x, place.y - this.pressed.y) < 40) await this.pause();
    await (SIZES[this.size].hasTouch ? button.tap() : button.click());
    this.pressed = place;
  }

  /** A double press of a key, timed in the page so that a busy machine cannot stretch it. */
  pressTwice = (code) =>
    this.page.evaluate(async (code) => {
      for (const gapMs of [120, 0]) {
        if (code === "Enter") document.activeElement.click();
        else dispatchEvent(new KeyboardEvent("keydown", { code }));
        await new Promise((resolve) => setTimeout(resolve, gapMs));
      }
    }, code);

  /** Presses a button that asks for a file, and gives it one with this text. */
  async pick(name, text) {
    const [chooser] = await Promise.all([this.page.waitForEvent("filechooser"), this.press(name)]);
    await chooser.setFiles({ name: "file", mimeType: "text/plain", buffer: Buffer.from(text) });
  }

  /** The gap that makes a second press in the same place a press of its own. */
  pause = () => this.page.waitForTimeout(DOUBLE_PRESS_MS);

  /** Waits until a dialog that the game put up takes presses. */
  ready = () => this.top.locator(".panel:not([inert])").waitFor();

  /** Waits until the world is drawn and the hero can be moved. */
  async playing(level) {
    await this.page.locator("body:not(:has(dialog)) .save-mark:not(.offline)").waitFor();
    await this.page.locator(".world canvas").waitFor();
    if (level) await this.page.getByRole("img", { name: level }).waitFor();
  }

  async teleport(level) {
    await this.press("Menu");
    await this.press("Teleport");
    await this.press(level);
    await this.playing(level);
  }

  /** Talks or enters, with the key or the touch button. It waits until there is something to use. */
  async use() {
    if (!SIZES[this.size].hasTouch) return this.page.keyboard.press("KeyE");
    await this.page.locator("[data-can-use=true] .interact").waitFor();
    await this.press("Use");
  }

  /** Checks that the screen fits. With SCREENSHOTS set to a folder, also keeps a picture there. */
  async fits(screen) {
    const folder = process.env.SCREENSHOTS;
    if (folder) {
      const path = join(folder, this.size.replaceAll(" ", "-"), `${screen}.png`);
      await this.page.screenshot({ path, animations: screen === "arrival" ? "allow" : "disabled" });
    }
    await expect
      .poll(() => this.page.evaluate(layoutFaults, HUD_PARTS), { message: screen, timeout: 3000 })
      .toEqual([]);
  }

  unexpectedProblems = () =>
    this.problems.filter((text) => !this.expectedErrors.some((pattern) => pattern.test(text)));
}

function layoutFaults(hudParts) {
  const faults = [];
  const boxesOf = (selector) =>
    [...document.querySelectorAll(selector)]
      .map((element) => ({
        name: element.ariaLabel || element.className || element.textContent,
        box: element.getBoundingClientRect(),
      }))
      .filter(({ box }) => box.width * box.height > 0);
  for (const { name, box } of boxesOf(`.panel, .toast, ${hudParts}`)) {
    const isInside =
      box.left >= 0 && box.top >= 0 && box.right <= innerWidth && box.bottom <= innerHeight;
    if (!isInside) faults.push(`${name} runs off the screen`);
  }
  for (const body of document.querySelectorAll(".panel-body, .title")) {
    if (body.scrollWidth > body.clientWidth) faults.push(`${body.className} scrolls sideways`);
  }
  const parts = boxesOf(hudParts);
  parts.forEach(({ name, box: a }, index) => {
    for (const { name: other, box: b } of parts.slice(index + 1)) {
      const overlaps = a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
      if (overlaps) faults.push(`${name} covers ${other}`);
    }
  });
  return faults;
}
