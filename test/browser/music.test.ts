import { expect, test } from "vitest";
import { useBrowser } from "./support/visits.ts";

const site = useBrowser();

test("the title's music begins with the first press, gives way to the region's, and has its own volume", async () => {
  const tab = await site.visit({ url: "about:blank" });
  await tab.page.addInitScript(() => {
    const { start, stop } = AudioBufferSourceNode.prototype;
    const loops = new Set();
    globalThis.loopSeconds = () => [...loops].map(({ buffer }) => Math.round(buffer.duration));
    AudioBufferSourceNode.prototype.start = function (...when) {
      if (this.loop) loops.add(this);
      start.apply(this, when);
    };
    AudioBufferSourceNode.prototype.stop = function (...when) {
      loops.delete(this);
      stop.apply(this, when);
    };
  });
  const loopSeconds = () => tab.page.evaluate(() => globalThis.loopSeconds());
  await tab.page.goto(site.server.url);
  await tab.press("Settings");
  await expect.poll(loopSeconds).toEqual([46]);
  await tab.page.getByLabel("Music").fill("0");
  await expect.poll(loopSeconds).toEqual([]);
  await tab.page.getByLabel("Music").fill("0.5");
  await tab.fits("music");
  await tab.page.keyboard.press("Escape");
  await tab.press("Play");
  await tab.playing();
  await expect.poll(loopSeconds).toEqual([51]);
});
