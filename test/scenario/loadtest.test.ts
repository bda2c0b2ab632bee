import { afterEach, beforeEach, describe, expect, it } from "vitest";
import { openFileStore, Saves } from "../../server/durable/index.ts";
import { ascentSave } from "../../server/game/save.ts";
import { TestServer } from "../support/server.ts";
import { runAscent } from "../support/serverProcess.ts";

describe("ascent loadtest", () => {
  let server: TestServer;
  beforeEach(async () => {
    server = await TestServer.start();
  });
  afterEach(() => server.close());

  it("plays in parties, reports what it measured, and deletes its games", async () => {
    const load = ["--bots", "6", "--seconds", "2", "--json"];
    const { code, stdout, stderr } = await runAscent(["loadtest", "--url", server.url, ...load]);
    expect(code, stderr).toBe(0);
    const report = JSON.parse(stdout);
    expect(report).toMatchObject({ bots: 6, joined: 6, errors: 0 });
    expect(report.bytesPerClientSecond).toBeGreaterThan(0);
    expect(report.buttonChangesPerSecond).toBeGreaterThan(0);
    expect(report.joinMs.p50).toBeGreaterThan(0);
    expect(stderr).toContain("6/6 bots");
    const saves = new Saves({
      store: await openFileStore(server.saves, { readOnly: true }),
      definition: ascentSave,
    });
    expect(await saves.list()).toEqual([]);
    expect(await saves.list({ deleted: true })).toHaveLength(2);
  }, 60_000);

  it("says so when the server is not there", async () => {
    await server.stop();
    const { code, stdout, stderr } = await runAscent(["loadtest", "--url", server.url]);
    expect({ code, stdout }).toEqual({ code: 1, stdout: "" });
    expect(stderr).toContain(`No Ascent server answers at ${server.url}`);
  });

  it("refuses an address that is not one", async () => {
    const { code, stderr } = await runAscent(["loadtest", "--url", "not an address"]);
    expect(code).toBe(1);
    expect(stderr).toContain("Give an address");
  });
});
