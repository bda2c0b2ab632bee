import { spawnSync } from "node:child_process";
import { expect, it } from "vitest";
import { findProgram } from "../support/findProgram.ts";
import { TestServer } from "../support/server.ts";
import { send } from "../support/serverRequests.ts";
import { deployPath, filledIn } from "./deployFiles.ts";

function check(program: string, debianPackage: string, ...words: string[]) {
  const path = findProgram(program, debianPackage);
  const { status, stdout, stderr } = spawnSync(path, words, { encoding: "utf8" });
  return { status, output: stdout + stderr };
}

it("systemd finds no fault in the unit", () => {
  const { status, output } = check(
    "systemd-analyze",
    "systemd",
    "verify",
    deployPath("ascent.service"),
  );
  expect([status, output]).toEqual([0, expect.not.stringContaining("ascent.service")]);
});

it("the alert rules are sound, and each series that they name is there from the start", async ({
  onTestFinished,
}) => {
  expect(check("promtool", "prometheus", "check", "rules", deployPath("alerts.yml")).status).toBe(
    0,
  );
  const adminToken = "sixteen characters";
  const server = await TestServer.start({ adminToken });
  onTestFinished(() => server.close());
  const headers = { authorization: `Bearer ${adminToken}` };
  const metrics = String((await send(server.url, "/metrics", { headers })).bytes);
  const series = filledIn("alerts.yml").match(/\b(ascent|process)_\w+(\{code="\w+"\})?/g);
  expect(series.filter((name) => !metrics.includes(`\n${name}`))).toEqual([]);
});
