import { afterEach, expect, test, vi } from "vitest";
import { z } from "zod";
import { stored } from "../../../client/ui/page/stored.ts";

afterEach(() => vi.unstubAllGlobals());

function volumeWith(getStorage) {
  vi.stubGlobal("addEventListener", () => {});
  vi.stubGlobal("localStorage", undefined);
  Object.defineProperty(globalThis, "localStorage", { get: getStorage });
  return stored("localStorage", "volume", z.number(), () => 0.6);
}

test("a setting outlives a reload", () => {
  const items = new Map();
  const storage = {
    getItem: (key) => items.get(key),
    setItem: (key, text) => items.set(key, text),
  };
  volumeWith(() => storage).value = 0.2;
  expect(volumeWith(() => storage).value).toBe(0.2);
});

test("a browser that blocks site storage holds a setting while the page is open", () => {
  const volume = volumeWith(() => {
    throw new DOMException("Access is denied for this document.", "SecurityError");
  });
  expect(volume.value).toBe(0.6);
  volume.value = 0.2;
  expect(volume.value).toBe(0.2);
});
