import { expect, test } from "vitest";
import { useBrowser } from "./support/visits.ts";

const site = useBrowser();

const transfersOf = (tab) =>
  tab.page.evaluate(() =>
    performance
      .getEntries()
      .filter((entry) => "transferSize" in entry)
      .map(({ name, transferSize }) => ({ name, transferSize })),
  );

test("getting into a game takes at most 700 kB, all from this server, and nothing twice", async () => {
  const tab = await site.visit({ url: "about:blank" });
  const hosts = new Set();
  const responses = [];
  tab.page.on(
    "request",
    (request) => /^(blob|data):/.test(request.url()) || hosts.add(new URL(request.url()).host),
  );
  tab.page.on("websocket", (socket) => hosts.add(new URL(socket.url()).host));
  tab.page.on("response", (response) => responses.push(response));
  await tab.page.goto(site.server.url);
  await tab.press("Play");
  await tab.playing();
  await tab.page.waitForLoadState("networkidle");

  const totalBytes = (await transfersOf(tab)).reduce(
    (sum, { transferSize }) => sum + transferSize,
    0,
  );
  console.info(`First load: ${Math.round(totalBytes / 1000)} kB`);
  expect(totalBytes).toBeGreaterThan(100_000);
  expect(totalBytes).toBeLessThanOrEqual(700_000);
  expect([...hosts]).toEqual([new URL(site.server.url).host]);
  const code = responses.filter((response) => /\.(js|css)$/.test(response.url()));
  expect(new Set(code.map((response) => response.headers()["content-encoding"]))).toEqual(
    new Set(["br"]),
  );

  const again = await site.openTab(tab.page.context(), "desktop", site.server.url);
  await again.press("Continue");
  await again.playing();
  const assets = (await transfersOf(again)).filter(({ name }) => name.includes("/assets/"));
  expect(assets.length).toBeGreaterThan(3);
  expect(assets.filter(({ transferSize }) => transferSize > 0)).toEqual([]);
});

test("the fonts' licences are served with the page", async () => {
  for (const font of ["pixelify-sans", "silkscreen"]) {
    const response = await fetch(`${site.server.url}/licences/${font}.txt`);
    expect(await response.text()).toContain("SIL Open Font License");
  }
});

test("while nothing changes, a hundred ticks touch nothing in the HUD", async () => {
  const { player, game } = await site.newGame();
  const friend = await site.connect((await site.addMember(game, "Iris")).player, game);
  const tab = await site.resume(player);
  await tab.playing();
  await tab.page.evaluate(() => {
    window.changes = [];
    const everything = { subtree: true, childList: true, attributes: true, characterData: true };
    const observer = new MutationObserver((records) =>
      window.changes.push(...records.map(({ type }) => type)),
    );
    for (const part of document.querySelectorAll(".hud-left, .belt, .friends"))
      observer.observe(part, everything);
  });
  const lastStep = friend.state.step + 300;
  await expect.poll(() => friend.state.step).toBeGreaterThan(lastStep);
  expect(await tab.page.evaluate(() => window.changes)).toEqual([]);

  await tab.page.keyboard.press("Digit2");
  await expect.poll(() => tab.page.evaluate(() => window.changes.length)).toBeGreaterThan(0);
});
