import { expect } from "vitest";
import { runAscent } from "./serverProcess.ts";

const TOOL_FROM_SOURCE = [process.execPath, "--import", "tsx", "server/durable/cli/main.ts"];

/** Runs `ascent-durable …` to its end. */
export const runTool = (...args) => runAscent(args, { command: TOOL_FROM_SOURCE });

/** What it prints with `--json`, having succeeded. */
export async function askTool(...args) {
  const { code, stdout, stderr } = await runTool(...args, "--json");
  expect(code, stdout + stderr).toBe(0);
  return JSON.parse(stdout);
}
