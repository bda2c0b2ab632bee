import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, it } from "vitest";
import { ReplayTrial } from "../../../scripts/playthrough/replayTrial.ts";
import { rulesVersionIn } from "../../../server/daily/rulesVersion.ts";
import { CommandLog, readLog } from "../../../server/game/replay/commandLog.ts";
import { ALL_BUTTONS } from "../../../shared/movement/buttons.ts";
import { tempFolder } from "../../support/tempFolder.ts";

const memberId = fc.constantFrom("ann", "bob", 'é"\\😀');
const step = fc.nat(100_000);
const changes = fc.array(fc.record({ step, buttons: fc.nat(ALL_BUTTONS) }), { maxLength: 3 });
const command = fc.oneof(
  fc.record({ type: fc.constantFrom("join", "leave", "expel"), memberId }),
  fc.record({
    type: fc.constant("act"),
    memberId,
    action: fc.record({ id: fc.string({ unit: "binary" }) }),
  }),
  fc.record({
    type: fc.constant("input"),
    memberId,
    packet: fc.record({ number: fc.constant(0), viewLagSteps: fc.nat(20), changes }),
    arrivalStep: step,
  }),
);
const entry = fc.oneof(
  { weight: 1, arbitrary: fc.constant("open") },
  {
    weight: 8,
    arbitrary: fc.record({ commands: fc.array(command, { maxLength: 4 }), steps: fc.nat(3) }),
  },
);

it("reads back any ticks, though the log was saved and reopened on the way", () => {
  fc.assert(
    fc.property(fc.array(entry, { maxLength: 40, size: "max" }), (entries) => {
      let log = new CommandLog();
      for (const each of entries) {
        if (each !== "open") log.tick(each.commands, each.steps);
        else {
          log = new CommandLog(...JSON.parse(JSON.stringify([log.pieces, log.tail])));
          log.open();
        }
      }
      expect([...readLog(log.text)]).toEqual(entries);
      expect(log.length).toBe(log.text.length);
    }),
    { seed: 1 },
  );
});

it.each(["E", "A!", "DK{"])("refuses the damaged log %j", (text) => {
  expect(() => [...readLog(text)]).toThrow(SyntaxError);
});

it("replays four jittery bots exactly, across leaves, reloads and crashes", async () => {
  const trial = new ReplayTrial({ seed: "t", folder: tempFolder(), seconds: 30, staySeconds: 5 });
  const { replayTrial } = await trial.run();
  expect(trial.differences).toEqual([]);
  expect(replayTrial.reloads).toBeGreaterThan(2);
});

it("gives the rules another version when any of their code changes", () => {
  const root = tempFolder();
  const folders = [
    "shared/content",
    "server/game/combat",
    "server/durable/sections",
    "server/http",
  ];
  for (const folder of folders) mkdirSync(join(root, folder), { recursive: true });
  const versions = folders.map((folder) => {
    writeFileSync(join(root, folder, "rule.js"), "export const DAMAGE = 1;");
    return rulesVersionIn(root, ".js");
  });
  expect(new Set(versions).size).toBe(3);
  expect(versions[3]).toBe(versions[2]);
});
