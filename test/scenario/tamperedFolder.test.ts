// Whatever a host or their tools do to the folder under a live server, what was acknowledged is there
// after a kill, or it was refused and /health failed.
import fs from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { anotherUser } from "../support/anotherUser.ts";
import { runAscent, ServerProcess } from "../support/serverProcess.ts";
import { outcomeOf } from "../support/serverRequests.ts";
import { smallDisk } from "../support/smallDisk.ts";
import { Table } from "../support/table.ts";
import { until } from "../support/until.ts";

async function inPlay(options = {}) {
  const server = await ServerProcess.start(["--debug"], options);
  const table = await Table.lay(server);
  onTestFinished(() => table.clear().finally(() => server.close()));
  const player = await table.sit();
  const levels = ["level2", "level3", "level1"];
  let moves = 0;
  return {
    server,
    table,
    player,
    game: join(server.saves, "games", table.id),
    health: async () => (await fetch(`${server.url}/health`)).status,
    savedLevel: async () => (await table.saved()).characters[player.memberId].level,
    /** Makes progress, and gives the level that the player was shown under the mark Saved. */
    async move() {
      const level = levels[moves++ % levels.length];
      await player.act({ type: "tp", level });
      await until(() => player.level?.id === level && player.state.saveMark === "saved");
      return level;
    },
  };
}

const filesOf = (folder) =>
  fs.existsSync(folder) ? fs.readdirSync(folder).map((name) => join(folder, name)) : [];
const remove = (path) => fs.rmSync(path, { recursive: true, force: true });

function swapForCopies(paths) {
  for (const path of paths) {
    fs.cpSync(path, `${path}~`, { recursive: true });
    if (fs.statSync(path).isDirectory()) remove(path);
    fs.renameSync(`${path}~`, path);
  }
}

const TAMPERINGS = {
  "swaps a game's files for copies": ({ game }) => swapForCopies(filesOf(game)),
  "swaps the journal for a copy": ({ journal }) => swapForCopies(filesOf(journal)),
  "swaps the whole folder for a copy": ({ saves }) => swapForCopies([saves]),
  "deletes the journal": ({ journal }) => remove(journal),
  "empties the journal": ({ journal }) => filesOf(journal).map((path) => fs.truncateSync(path)),
  "empties a game's records": ({ game }) =>
    filesOf(game)
      .filter((path) => !path.includes("attachment"))
      .map((path) => fs.truncateSync(path)),
  "puts an old copy of a game in place": ({ game, old }) =>
    fs.cpSync(old, game, { recursive: true }),
  "deletes a game's folder": ({ game }) => remove(game),
  "deletes games/": ({ saves }) => remove(join(saves, "games")),
  "moves the whole folder away": ({ saves }) => fs.renameSync(saves, fs.mkdtempSync(`${saves}-`)),
};

test("progress and saves are stored, whatever a host does to the folder in between", async () => {
  const { server, table, player, game, move, savedLevel, health } = await inPlay();
  const { saves } = server;
  const places = { saves, game, journal: join(saves, "journal"), old: join(server.folder, "old") };
  fs.cpSync(game, places.old, { recursive: true });
  for (const [what, change] of Object.entries(TAMPERINGS)) {
    // Frozen meanwhile, or the server would change the files under the test's own hands.
    const tamper = () => {
      server.child.kill("SIGSTOP");
      change(places);
      server.child.kill("SIGCONT");
    };
    await move();
    tamper();
    expect(await move(), what).toBe(await savedLevel());
    tamper();
    expect(await player.save(), what).toEqual({ ok: true });
    expect((await table.apis[0].history(table.id))[0].kind, what).toBe("manual");
  }
  const level = await move();
  await expect.poll(health).toBe(200);
  await server.restart();
  await until(() => player.rejoins > 0 && player.level);
  expect(player.level.id).toBe(level);
});

test("a second server is refused although the lock was deleted", async () => {
  const { server, player } = await inPlay();
  remove(join(server.saves, "lock"));
  const second = await runAscent(["serve", "--port", "0", "--saves", server.saves]);
  expect(second).toMatchObject({ code: 1, stderr: expect.stringContaining("is in use by") });
  expect(await player.save()).toEqual({ ok: true });
});

test("a server whose folder another has taken acknowledges nothing more, and says so", async () => {
  const { server, player, health, move, savedLevel } = await inPlay();
  const level = await move();
  server.child.kill("SIGSTOP");
  for (const name of ["lock", ".ascent-saves"]) remove(join(server.saves, name));
  const second = await ServerProcess.start([], { saves: server.saves });
  onTestFinished(() => second.close());
  server.child.kill("SIGCONT");
  await expect.poll(health, { timeout: 10_000 }).toBe(503);
  expect((await player.save()).ok).toBe(false);
  await second.kill("SIGTERM");
  expect(await savedLevel()).toBe(level);
  expect((await runAscent(["saves", "verify", "--saves", server.saves])).code).toBe(0);
});

describe("with real permissions and a real disk", () => {
  test("/health fails while any part of the folder is read-only", async (context) => {
    const { server, health, player } = await inPlay(anotherUser(context));
    for (const part of ["games", "entries", "deleted", "journal", "scratch"]) {
      fs.chmodSync(join(server.saves, part), 0o500);
      await expect.poll(health, { timeout: 10_000, message: part }).toBe(503);
      fs.chmodSync(join(server.saves, part), 0o700);
      await expect.poll(health, { timeout: 10_000, message: part }).toBe(200);
    }
    expect(await player.save()).toEqual({ ok: true });
  });

  test("a filling disk refuses new games first, and a refused Save comes once it can", async (context) => {
    const disk = smallDisk(context, 16);
    const saves = join(disk.path, "saves");
    const { server, table, player, health, move, savedLevel } = await inPlay({ saves });
    const manualSaves = async () =>
      (await table.apis[0].history(table.id)).filter(({ kind }) => kind === "manual").length;

    disk.fill(1024 * 1024);
    expect(await outcomeOf(server.newPlayer().newGame({ playerName: "Late" }))).toBe("no_space");
    await expect.poll(health, { timeout: 10_000 }).toBe(503);
    expect(await player.save()).toEqual({ ok: true });

    // The last block of the history may still have room for a save or two.
    disk.fill();
    let accepted = 1;
    while ((await player.save()).ok) accepted++;
    await until(() => player.state.saveMark === "failed");
    disk.free();
    await expect.poll(manualSaves, { timeout: 10_000 }).toBe(accepted + 1);
    expect(await move()).toBe(await savedLevel());
    await expect.poll(health, { timeout: 10_000 }).toBe(200);
  });
});
