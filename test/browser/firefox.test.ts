import { launch } from "puppeteer-core";
import { expect, inject, onTestFinished, test } from "vitest";
import { ServerProcess } from "../support/serverProcess.ts";
import { findBrowser } from "./support/findBrowser.ts";

test("in Firefox a newcomer plays, buys and saves, and plays on after SIGKILL", async () => {
  const server = await ServerProcess.start(["--page", inject("page")]);
  onTestFinished(() => server.close());
  const browser = await launch({
    browser: "firefox",
    executablePath: findBrowser("FIREFOX", ["firefox-esr", "firefox"]),
    defaultViewport: { width: 900, height: 500 },
  });
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  page.setDefaultTimeout(60_000);
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  const press = (name) =>
    page.locator(`::-p-xpath(//button[@aria-label="${name}" or .="${name}"])`).click();
  const shows = (text) => page.waitForSelector(`::-p-text(${text})`);
  const playing = () => page.waitForSelector("body:not(:has(dialog)) .save-mark.saved");
  const gold = () => page.$eval(".hud .counter.gold", (counter) => Number(counter.textContent));

  await page.goto(server.url);
  await press("Play");
  await playing();
  await page.keyboard.press("2");
  await page.waitForSelector('.hotbar [aria-label^="Slot 2"][aria-pressed=true]');
  await page.keyboard.press("i");
  await press("Upgrades");
  await press("Buy Sword Damage for 40 gold");
  await expect.poll(gold).toBe(10);
  await page.keyboard.press("Escape");
  await playing();
  await page.keyboard.press("Escape");
  await press("Save");
  await shows("Game saved.");
  await page.keyboard.press("Escape");

  await server.kill("SIGKILL");
  await shows("Reconnecting");
  await server.restart();
  await playing();
  expect(await gold()).toBe(10);

  await page.keyboard.down("d");
  await page.keyboard.press("k");
  await page.waitForSelector('[aria-label^="Heavy strike: ready in"]');
  if (process.env.SCREENSHOTS)
    await page.screenshot({ path: `${process.env.SCREENSHOTS}/firefox.png` });
  expect(errors).toEqual([]);
});
