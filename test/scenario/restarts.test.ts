import { cpSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { openSaves } from "../../server/access/openSaves.ts";
import { TestServer } from "../support/server.ts";
import { runAscent, ServerProcess } from "../support/serverProcess.ts";
import { savedPotion, Table } from "../support/table.ts";
import { troubledDisk } from "../support/troubledDisk.ts";
import { until } from "../support/until.ts";

async function lay(server) {
  const table = await Table.lay(server, 2);
  onTestFinished(() => table.clear().finally(() => server.close()));
  return table;
}

test("a party comes back by itself to the same world after SIGTERM and after SIGKILL", async () => {
  const server = await ServerProcess.start(["--debug"]);
  const table = await lay(server);
  const party = [await table.sit(0), await table.sit(1)];
  const second = runAscent(["serve", "--port", "0", "--saves", server.saves]);
  const seen = () =>
    party.map(({ sheet, level, stage }) => ({
      gold: sheet.gold,
      level: level.id,
      loot: [...stage.pickups.values()].map(({ kind, motion }) => `${kind} ${motion}`).sort(),
    }));
  expect(await second).toMatchObject({ code: 1, stderr: expect.stringContaining("is in use by") });

  for (const [index, signal] of ["SIGTERM", "SIGKILL"].entries()) {
    const player = party[index];
    const { gold } = player.sheet;
    expect(await player.act({ type: "buyUpgrade", id: "endurance" })).toEqual({ ok: true });
    await player.act({ type: "tp", level: "level2" });
    await until(() => player.level?.id === "level2" && player.sheet.gold < gold);
    if (signal === "SIGKILL") expect(await player.save()).toEqual({ ok: true });
    const before = seen();
    await server.kill(signal);
    await server.restart();
    await until(() =>
      party.every(({ rejoins, sheet, stage }) => rejoins > index && sheet && stage),
    );
    expect(seen()).toEqual(before);
    expect(party[0].room.roomId).toBe(party[1].room.roomId);
  }
});

test("an item handed to a friend who then leaves exists once, whenever the server dies", async () => {
  const disk = troubledDisk();
  const server = await TestServer.start();
  const table = await lay(server);
  await table.rewrite((document, [id]) => {
    const potion = { ...savedPotion(4), consumableTier: 3 };
    document.characters[id] = { inventory: { items: [potion] } };
  });
  const giver = await table.sit(0);
  const copies = [];
  const copyFolder = () => {
    copies.push(join(server.folder, `died-${copies.length}`));
    cpSync(join(server.saves, "games"), join(copies.at(-1), "games"), { recursive: true });
    return 0;
  };
  await giver.save();
  disk.syncMs = (path) => (/autosave|checkpoints/.test(path) ? copyFolder() : 0);
  const holds = ({ sheet }) => sheet.slots.findIndex(({ tier }) => tier === 3) + 1;
  expect(await giver.act({ type: "drop", slot: holds(giver) })).toEqual({ ok: true });
  await giver.save();
  // The friend arrives where it fell, and picks it up by touching it.
  const taker = await table.sit(1);
  await until(() => holds(taker));
  const ids = [giver.memberId, taker.memberId];
  await taker.leave();
  await giver.save();
  await server.stop();
  copyFolder();

  const places = new Set();
  for (const folder of copies) {
    const saves = await openSaves({ saves: folder }, { readOnly: true });
    const { world, characters } = (await saves.read(table.id)).document;
    const counts = [characters[ids[0]], world, characters[ids[1]]].map(
      (part) => JSON.stringify(part ?? {}).split('"consumableTier":3').length - 1,
    );
    places.add(counts.join());
  }
  expect([...places]).toEqual(["1,0,0", "0,1,0", "0,0,1"]);
});
