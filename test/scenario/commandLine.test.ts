import { cpSync, existsSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, beforeEach, describe, expect, it } from "vitest";
import { hashOf } from "../../server/access/secrets.ts";
import { savesCommand, savesJson as savesCommandJson } from "../support/savesCommand.ts";
import { TestServer } from "../support/server.ts";
import { runAscent } from "../support/serverProcess.ts";
import { codeOf, filesIn, outcomeOf, partyOf, play } from "../support/serverRequests.ts";
import { until } from "../support/until.ts";

let server: TestServer;
beforeEach(async () => {
  server = await TestServer.start({ debug: true });
});
afterEach(() => server.close());

const saves = (...words) => savesCommand(server, ...words);
const savesJson = (...words) => savesCommandJson(server, ...words);

describe("ascent", () => {
  it("gives its version, and names a variable for every option of serve", async () => {
    const [version, help] = await Promise.all([
      runAscent(["--version"]),
      runAscent(["serve", "-h"]),
    ]);
    expect(version.stdout.trim()).toBe(JSON.parse(readFileSync("package.json", "utf8")).version);
    expect(help.stdout).toContain("Examples:");
    const options = help.stdout.match(/^ {2}--[\w-]+/gm).map((flag) => flag.slice(4));
    const documented = readFileSync("docs/hosting.md", "utf8");
    for (const name of options) {
      expect(help.stdout).toContain(`ASCENT_${name.toUpperCase().replaceAll("-", "_")}`);
      expect(documented).toContain(`--${name}`);
    }
  });

  it("says what is wrong with an option, a port or a saves folder", async () => {
    const [free, file] = [join(server.folder, "free"), join(server.folder, "file")];
    writeFileSync(file, "");
    const cases = [
      [["serve", "--port", "eighty"], /--port.*whole number from 0 to 65535/],
      [["serve", "--public-url", "game.example/play"], /--public-url.*no path/],
      [
        ["serve", "--saves", free, "--port", new URL(server.url).port],
        /Port \d+ is already in use/,
      ],
      [["serve", "--port", "0", "--saves", server.saves], /is in use by another process/],
      [["serve", "--port", "0", "--saves", file], /saves folder .*file cannot be used/],
    ];
    for (const [{ code, stdout, stderr }, cause] of await Promise.all(
      cases.map(async ([args, cause]) => [await runAscent(args), cause]),
    )) {
      expect({ code, stdout }).toEqual({ code: 1, stdout: "" });
      expect(stderr).toMatch(cause);
      expect(stderr).not.toMatch(/^\s+at /m);
    }
  });
});

describe("ascent saves, beside a live server,", () => {
  it("lists, shows, verifies and backs up a game in play; the backup can be played", async () => {
    const ann = server.newPlayer();
    const [{ id, memberId, invite }] = await partyOf(ann);
    const session = await play(ann, id);
    await session.act({ type: "tp", level: "level3" });
    await session.act({ type: "buyUpgrade", id: "endurance" });
    await session.save();
    await until(() => session.sheet.effects.length > 0);
    const { gold } = session.sheet;

    const backup = join(server.folder, "backup");
    let isReading = true;
    const writing = (async () => {
      while (isReading) {
        const { step } = session.state;
        await Promise.all([session.save(), until(() => session.state.step > step)]);
      }
    })();
    const copying = runAscent(["saves", "backup", backup, "--saves", server.saves, "--json"]);
    const answers = [
      await savesJson("list"),
      await savesJson("show", id),
      await savesJson("verify"),
    ];
    answers.push(JSON.parse((await copying).stdout));
    isReading = false;
    await writing;
    await session.leave();
    expect(answers).toMatchObject([
      [{ id, name: "Owner's ascent", level: "level3", status: "ok" }],
      { id, characters: { [memberId]: { gold, level: "level3" } } },
      { ok: true, saves: 1 },
      { saves: 1, skipped: [] },
    ]);
    for (const secret of [hashOf(ann.secret), codeOf(invite.url).split(".")[1]]) {
      expect(JSON.stringify(answers)).not.toContain(secret);
    }
    for (const path of Object.keys({ ...filesIn(server.saves), ...filesIn(backup) })) {
      expect([path, statSync(path).mode & 0o077]).toEqual([path, 0]);
    }

    await ann.restart(id);
    await server.stop();
    rmSync(join(server.saves, "games", id), { recursive: true });
    cpSync(join(backup, "games", id), join(server.saves, "games", id), { recursive: true });
    await server.restart();
    expect((await ann.game(id)).level, "one game brought back").toBe("level3");

    await server.restart({ saves: backup });
    const resumed = await play(ann, (await ann.continueGame("Ann")).id);
    expect([resumed.gameId, resumed.sheet.gold, resumed.level.id]).toEqual([id, gold, "level3"]);
    await resumed.leave();
  });

  it("rolls a game back under its players, deletes it and brings it back", async () => {
    const ann = server.newPlayer();
    const [{ id }] = await partyOf(ann);
    const session = await play(ann, id);
    await session.act({ type: "tp", level: "level3" });
    await until(() => session.level.id === "level3");
    const { undo } = await savesJson("restore", id, "1");
    await until(() => session.level.id === "level1");
    expect(await saves("history", id)).toMatch(new RegExp(`^${undo} +undo +Level 3`, "m"));
    await savesJson("delete", id);
    await until(() => session.ending?.reason === "deleted");
    await expect(saves("restore", id, "1")).rejects.toThrow(
      "`ascent saves undelete` brings it back",
    );
    expect(await savesJson("list", "--deleted")).toMatchObject([{ id }]);
    await savesJson("undelete", id);
    expect((await ann.games()).slots[0]).toMatchObject({ id });
  });

  it("makes links that move each character to a new browser, once", async () => {
    const [lost, guest, found] = [server.newPlayer(), server.newPlayer(), server.newPlayer()];
    const [{ id, memberId }] = await partyOf(lost, guest);
    const cancelled = await saves("link", id);
    expect(cancelled).toContain("Only this computer can open them");
    const [ownerLink, guestLink] = (await savesJson("link", id)).map(({ link }) => link);
    expect(ownerLink).toContain(`${server.url}/#claim=`);
    expect(JSON.stringify(filesIn(server.saves))).not.toContain(ownerLink.split(".").at(-1));
    const [, oldCode] = /#claim=(\S+)/.exec(cancelled);
    expect(await outcomeOf(found.claim(oldCode, "Ann"))).toBe("invalid_link");
    expect(await outcomeOf(guest.claim(codeOf(ownerLink), "Both"))).toBe("forbidden");
    expect(await found.claim(codeOf(ownerLink), "Ann")).toMatchObject({ memberId, owned: true });
    expect((await found.games()).slots[0]).toMatchObject({ id });
    expect(await outcomeOf(lost.claim(codeOf(ownerLink), "Again"))).toBe("invalid_link");
    expect(await outcomeOf(lost.seat(id))).toBe("not_found");
    expect((await lost.games()).slots[0]).toBeNull();
    await server.newPlayer().claim(codeOf(guestLink), "Bo");
    expect((await found.game(id)).party).toEqual(["Ann", "Bo"]);
  });
});

it("ascent saves, with no server, finds a damaged list of members and repairs it", async () => {
  const ann = server.newPlayer();
  const [{ id, memberId }] = await partyOf(ann);
  await (await play(ann, id)).leave();
  await server.stop();
  writeFileSync(join(server.saves, "games", id, "attachment.json"), "{");
  const mistyped = join(server.folder, "svaes");
  const [verified, astray] = await Promise.all([
    runAscent(["saves", "verify", "--json"], { env: { ASCENT_SAVES: server.saves } }),
    runAscent(["saves", "delete", id, "--saves", mistyped]),
  ]);
  expect([verified.code, JSON.parse(verified.stdout).problems]).toMatchObject([1, [{ id }]]);
  expect([astray.code, existsSync(mistyped)]).toEqual([1, false]);
  expect(await saves("list")).toMatch(new RegExp(`^${id} .* damaged`, "m"));
  await expect(saves("show", "../x")).rejects.toThrow('There is no save "../x"');

  const [{ link }] = await savesJson("link", id, "--public-url", "https://ascent.example");
  expect(link).toContain("https://ascent.example/#claim=");
  await server.restart();
  expect(await ann.claim(codeOf(link), "Ann")).toMatchObject({ memberId, status: "ok" });
});
