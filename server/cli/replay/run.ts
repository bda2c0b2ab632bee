import { readFile } from "node:fs/promises";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { z } from "zod";
import { STEPS_PER_SECOND } from "../../../shared/movement/units.ts";
import { RULES_VERSION } from "../../daily/rulesVersion.ts";
import type { Report } from "../../durable/cli/program.ts";
import { readLog } from "../../game/replay/commandLog.ts";
import { playRecording } from "../../game/replay/lastMinute.ts";
import type { BreakdownFile } from "../../node/breakdownFiles.ts";

const fields = z.record(z.string(), z.unknown());
const File = z.object({
  rules: z.string(),
  saveId: z.string(),
  error: z.string(),
  recording: z.object({
    document: z.object({ world: fields, characters: z.record(z.string(), fields) }),
    world: fields,
    heroes: z.array(z.object({ id: z.string(), fields, body: fields, controls: fields })),
    logs: z.array(z.string()),
  }),
});

async function readBreakdown(path: string): Promise<BreakdownFile> {
  const text = legacyHookDecode(await readFile(path), "utf-8");
  try {
    const file = File.parse(JSON.parse(text));
    // Or a damaged log would be reported as a throw of the rules.
    for (const log of file.recording.logs) Array.from(readLog(log));
    return file;
  } catch {
    throw new Error(`${path} is not a room's last minute as a server leaves it, or is damaged.`);
  }
}

export async function replay(_options: unknown, path = ""): Promise<Report> {
  const { rules, saveId, error, recording } = await readBreakdown(path);
  const firstStep = Number(recording.world.clockStep);
  let step = firstStep;
  let thrown: unknown;
  try {
    playRecording(recording, ({ world }) => {
      step = world.clockStep;
    });
  } catch (caught) {
    thrown = caught;
  }
  const stack = thrown === undefined ? null : String((thrown as Error).stack ?? thrown);
  const reproduced = stack !== null && String(thrown) === error;
  const sameRules = rules === RULES_VERSION;
  const seconds = ((step - firstStep) / STEPS_PER_SECOND).toFixed(1);
  const lines = [
    `Game ${saveId} stopped on: ${error}`,
    ...(sameRules ? [] : ["These are other rules than those that made the file."]),
    stack
      ? `After ${seconds} s of its commands:\n${stack}`
      : `${seconds} s of its commands were played, and nothing threw.`,
  ];
  const failure = reproduced ? "The throw was reproduced." : "The rules threw something else.";
  return {
    json: { saveId, error, reproduced, sameRules, step, stack },
    text: lines.join("\n"),
    failure: stack ? failure : undefined,
  };
}
