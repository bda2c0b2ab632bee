import { cpSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { runAscent, ServerProcess } from "../support/serverProcess.ts";
import { Table } from "../support/table.ts";

test("a kill right after an answered purchase keeps it, for the commands and for the player", async () => {
  const server = await ServerProcess.start();
  const table = await Table.lay(server);
  onTestFinished(() => table.clear().finally(() => server.close()));
  const [backup, lateBackup] = ["backup", "late"].map((name) => join(server.folder, name));
  const saves = async (...args) => {
    const run = await runAscent(["saves", ...args, "--json", "--saves", server.saves]);
    expect(run.code, run.stderr).toBe(0);
    return run.stdout;
  };
  const player = await table.sit();
  const { memberId } = player;
  const goldBefore = player.sheet.gold;
  const savedGold = async (folder = server.saves) => {
    const reader = Object.assign(new Table({ saves: folder }), { id: table.id });
    return (await reader.saved()).characters[memberId].gold;
  };
  await player.save();
  await saves("backup", backup);

  expect(await player.act({ type: "buyUpgrade", id: "endurance" })).toMatchObject({ ok: true });
  await server.kill();
  await table.clear();
  const gold = await savedGold();
  expect(gold).toBeLessThan(goldBefore);
  expect(readdirSync(join(server.saves, "journal"))).not.toEqual([]);
  const [shown, exported] = await Promise.all([
    saves("show", table.id),
    saves("export", table.id),
    saves("verify"),
    saves("backup", lateBackup),
  ]);
  expect(shown).toMatch(new RegExp(`"gold": ?${gold}\\b`));
  expect(exported).toMatch(new RegExp(`"gold": ?${gold}\\b`));
  expect(await savedGold(lateBackup)).toBe(gold);

  const killed = join(server.folder, "killed");
  cpSync(server.saves, killed, { recursive: true });
  await server.restart();
  expect(await server.kill("SIGTERM")).toBe(0);
  expect([readdirSync(join(server.saves, "journal")), await savedGold()]).toEqual([[], gold]);

  // The backup holds the very record that the journal's entries follow, and they must not apply to it.
  rmSync(join(killed, "games"), { recursive: true });
  cpSync(join(backup, "games"), join(killed, "games"), { recursive: true });
  expect(await savedGold(killed)).toBe(goldBefore);
});
