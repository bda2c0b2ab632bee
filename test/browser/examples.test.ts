import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import type { Browser } from "playwright-core";
import { afterAll, beforeAll, expect, it, onTestFinished } from "vitest";
import { freePort } from "../support/freePort.ts";
import { ROOT } from "../support/serverProcess.ts";
import { tempFolder } from "../support/tempFolder.ts";
import { until } from "../support/until.ts";
import { launchChromium } from "./support/chromium.ts";

let browser: Browser;
beforeAll(async () => {
  browser = await launchChromium();
});
afterAll(() => browser?.close());

/** An example's server, started as its README says. */
async function serve(example) {
  const env = { ...process.env, PORT: String(await freePort()), SAVES: tempFolder() };
  const url = `http://127.0.0.1:${env.PORT}/`;
  const args = ["--import", "tsx", `examples/${example}/server.ts`];
  let child: ChildProcess;
  const start = async () => {
    child = spawn(process.execPath, args, { cwd: ROOT, env, stdio: ["ignore", "ignore", 2] });
    await until(() => fetch(url).catch(() => false), { everyMs: 50, patienceMs: 60_000 });
  };
  const kill = () => child.kill("SIGKILL") && once(child, "exit");
  onTestFinished(kill);
  await start();
  const open = async (query = "") => {
    const page = await browser.newPage();
    onTestFinished(() => page.close());
    await page.goto(url + query);
    await page.getByText("Connected", { exact: true }).waitFor();
    return page;
  };
  /** Resolves once every page has noticed, and has come back with no help. */
  const crash = async (pages) => {
    await kill();
    for (const page of pages) await page.getByText("Reconnecting…").waitFor();
    await start();
    for (const page of pages) await page.getByText("Connected", { exact: true }).waitFor();
  };
  return { open, crash };
}

it("plays on at the card table after a kill, with the same hidden hands and no click", async () => {
  const { open, crash } = await serve("cards/durable");
  const pages = [await open("?name=Ann"), await open("?name=Bo")];
  const [ann, bo] = pages;
  const hands = () => Promise.all(pages.map((page) => page.locator("#hand .card").allInnerTexts()));
  const sizes = async () => (await hands()).map(({ length }) => length);
  await ann.getByRole("button", { name: "Draw" }).click();
  await expect.poll(sizes).toEqual([6, 5]);
  const before = await hands();

  await crash(pages);
  expect(await hands()).toEqual(before);
  const timer = await bo.locator("#timer").innerText();
  await expect.poll(() => bo.locator("#timer").innerText()).not.toBe(timer);
  await bo.getByRole("button", { name: "Draw" }).click();
  await expect.poll(sizes).toEqual([6, 6]);
  expect(new Set((await hands()).flat()).size).toBe(12);
});

it("keeps what was built on a plot, through a kill and for whoever comes next", async () => {
  const { open, crash } = await serve("world/durable");
  const builder = await open("?plot=ours");
  const build = async (count) => {
    await builder.locator("canvas").click({ position: { x: 40 * count, y: 40 } });
    await builder.getByText(`Blocks placed: ${count}.`).waitFor();
  };
  const pictureOn = (page) => page.locator("canvas").evaluate((canvas) => canvas.toDataURL());
  await build(1);
  await crash([builder]);
  await build(2);
  const visitor = await open("?plot=ours");
  await visitor.getByText("Blocks placed: 2.").waitFor();
  expect(await pictureOn(visitor)).toBe(await pictureOn(builder));
});

it.each([
  ["cards/stock", "Open this page again for a second player."],
  ["world/stock", "Blocks placed: 0."],
])("plays %s too", async (example, text) => {
  const page = await (await serve(example)).open();
  await expect.poll(() => page.locator("body").innerText()).toContain(text);
});
