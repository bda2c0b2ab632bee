import { expect, it, vi } from "vitest";
import { runTool } from "../../support/runTool.ts";

// Each test starts several processes, one after another.
vi.setConfig({ testTimeout: 180_000 });

const crashtest = (...args) =>
  runTool("crashtest", "test/scenario/tools/forgetfulRooms.ts", "--kills", "1", "--json", ...args);

it("names the fields and timers that a room loses", async () => {
  const { code, stdout } = await crashtest("--room", "Forgetful");
  expect(code).toBe(1);
  const fieldsLost = ["seen", "the clock's timers"];
  expect(JSON.parse(stdout)).toMatchObject({ ok: false, fieldsLost, shownAndLost: 0 });
});

it("counts the clients that could not come back", async () => {
  const { stdout } = await crashtest("--room", "Unwelcoming", "--clients", "2");
  expect(JSON.parse(stdout)).toMatchObject({ ok: false, fieldsLost: [], clientsLost: 2 });
});

it("asks which room is meant", async () => {
  const stderr = "error: Choose one with --room: Forgetful, Unwelcoming.\n";
  expect(await crashtest()).toMatchObject({ code: 1, stderr });
});
