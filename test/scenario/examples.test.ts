import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, vi } from "vitest";
import { askTool } from "../support/runTool.ts";
import { ROOT } from "../support/serverProcess.ts";

// Each test starts several processes, one after another.
vi.setConfig({ testTimeout: 180_000 });

/** The lines of `one` that are not in `other`, counting repeats. */
function linesOnlyIn(one, other) {
  const unmatched = [...other];
  return one.filter((line) => {
    const at = unmatched.indexOf(line);
    if (at >= 0) unmatched.splice(at, 1);
    return at < 0;
  });
}

describe.each([
  { example: "cards", room: "table.ts", options: {} },
  { example: "world", room: "plot.ts", options: { plot: "a" } },
])("the $example example", ({ example, room, options }) => {
  const pathOf = (...names) => join(ROOT, "examples", example, ...names);
  const linesOf = (twin, files) =>
    files.flatMap((file) => readFileSync(pathOf(twin, file), "utf8").split("\n"));

  it.each([
    { side: "server", files: ["server.ts", room], most: 10 },
    { side: "client", files: ["client.ts"], most: 1 },
  ])("differs from its stock twin by at most $most on the $side", ({ files, most }) => {
    for (const twin of ["durable", "stock"]) {
      expect(readdirSync(pathOf(twin)).sort()).toEqual(["client.ts", "server.ts", room].sort());
    }
    const [ours, stock] = [linesOf("durable", files), linesOf("stock", files)];
    expect(linesOnlyIn(ours, stock).length).toBeLessThanOrEqual(most);
    expect(linesOnlyIn(stock, ours).length).toBeLessThanOrEqual(most);
    expect(stock.join("\n")).not.toContain("durable");
  });

  it("loses nothing to kills, and its clients come back by themselves", async () => {
    const playing = ["--bot", pathOf("bot.ts"), "--options", JSON.stringify(options)];
    const findings = await askTool(
      "crashtest",
      pathOf("durable", room),
      ...playing,
      "--kills",
      "2",
    );
    const nothingLost = { shownAndLost: 0, fieldsLost: [], clientsLost: 0, wrongStates: 0 };
    expect(findings).toMatchObject({ kills: 2, ...nothingLost });
  });
});
