import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { ServerProcess } from "../support/serverProcess.ts";
import { filesIn, partyOf, play } from "../support/serverRequests.ts";
import { until } from "../support/until.ts";

describe.concurrent("ascent serve", () => {
  it.for(["SIGTERM", "SIGINT"])(
    "saves on %s, with a seat still unused",
    async (signal, { onTestFinished }) => {
      const env = { ASCENT_SLOTS: "2", ASCENT_DEBUG: String(signal === "SIGINT") };
      const child = await ServerProcess.start([], { env });
      onTestFinished(() => child.close());
      const [ann, bo] = [child.newPlayer(), child.newPlayer()];
      const [{ id, memberId }] = await partyOf(ann, bo);
      const session = await play(ann, id);
      expect([(await ann.server()).slots, session.debug]).toEqual([2, signal === "SIGINT"]);
      await bo.seat(id);
      await session.act({ type: "buyUpgrade", id: "endurance" });
      await until(() => session.sheet.effects.length > 0);
      expect(await child.kill(signal)).toBe(0);
      const { gold } = session.sheet;
      await session.leave();
      const kept = filesIn(join(child.saves, "games", id));
      expect(Object.values(kept).join()).toMatch(new RegExp(`"${memberId}":.*"gold":${gold}\\b`));
      expect(child.output).toContain("Only this computer can open it. Add --host 0.0.0.0");
    },
  );

  it("exits with 1, naming the game, if its last write fails", async ({ onTestFinished }) => {
    const imports = ["--import", "tsx", "--import", "./test/support/serverFailingDisk.ts"];
    const command = [process.execPath, ...imports, "server/cli/main.ts"];
    const child = await ServerProcess.start([], { command });
    onTestFinished(() => child.close());
    const ann = child.newPlayer();
    const [{ id }] = await partyOf(ann);
    const session = await play(ann, id);
    expect(await child.kill("SIGTERM")).toBe(1);
    await session.leave();
    expect(child.output).toContain(`["${id}"],"msg":"the last progress was not saved"`);
    expect(child.output).toMatch(/^error: /m);
  });
});
