import { schema, t } from "@colyseus/schema";
import { afterEach, expect, test, vi } from "vitest";
import { z } from "zod";
import { PROTOCOL_VERSION } from "../../../shared/protocol/messages.ts";

let changedPath = "";
afterEach(() => vi.doUnmock(changedPath));

async function versionWith(file, change) {
  changedPath = `../../../shared/${file}`;
  vi.resetModules();
  vi.doMock(changedPath, async (original) => {
    const module = await original();
    return { ...module, ...change(module) };
  });
  return (await import("../../../shared/protocol/messages.ts")).PROTOCOL_VERSION;
}

test("the protocol's version is the same each time that it is worked out", async () => {
  expect(await versionWith("content/ids.ts", () => ({}))).toBe(PROTOCOL_VERSION);
});

test.each([
  [
    "a field deep in the state",
    "protocol/state/item.ts",
    () => ({ ItemState: schema({ weight: t.uint8() }, "Item") }),
  ],
  [
    "an action's input",
    "protocol/actions.ts",
    ({ ACTIONS }) => ({ ACTIONS: { ...ACTIONS, respawn: { input: { at: z.string() } } } }),
  ],
  [
    "the layout of input",
    "protocol/input.ts",
    ({ encodeInput }) => ({ encodeInput: (packet) => encodeInput(packet).reverse() }),
  ],
  [
    "a new id of the content",
    "content/ids.ts",
    ({ PET_NAMES }) => ({ PET_NAMES: [...PET_NAMES, "Owl"] }),
  ],
])("it changes with %s", async (_what, file, change) => {
  expect(await versionWith(file, change)).not.toBe(PROTOCOL_VERSION);
});
