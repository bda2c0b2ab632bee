import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { LIMITS } from "../../shared/protocol/limits.ts";
import { TestServer } from "../support/server.ts";
import { runAscent } from "../support/serverProcess.ts";
import { codeOf, outcomeOf, partyOf, play, send } from "../support/serverRequests.ts";
import { until } from "../support/until.ts";
import { originalSave, playedGame } from "../unit/import/fixtures.ts";
import { libgdx } from "../unit/import/libgdxWriter.ts";

let server: TestServer;
beforeAll(async () => {
  server = await TestServer.start();
});
afterAll(() => server.close());

const upload = (api, text) => api.importGame(new Blob([text]));

function fileWith(text) {
  const path = join(server.folder, "save.json");
  writeFileSync(path, text);
  return path;
}

const saves = (...words) => runAscent(["saves", ...words, "--saves", server.saves, "--json"]);

describe("in the browser", () => {
  it("an export holds no secret, and imports as the same game with the same party", async () => {
    const [owner, guest, importer] = Array.from({ length: 3 }, server.newPlayer);
    const [{ id, invite }] = await partyOf(owner, guest);
    await owner.changeSettings(id, { name: "Ours", npcsCanBeHurt: true });
    for (const api of [owner, guest]) await (await play(api, id)).leave();
    await server.restart();

    const file = await owner.exportGame(id);
    expect(Object.keys(file.characters)).toHaveLength(2);
    expect(file.party.map(Object.keys)).toEqual(Array(2).fill(["id", "name", "colour", "owner"]));
    const text = JSON.stringify(file);
    for (const secret of [owner.secret, codeOf(invite.url).split(".")[1]]) {
      expect(text).not.toContain(secret);
    }

    const copy = await upload(importer, text);
    expect(copy.notes).toEqual([]);
    await server.restart();
    expect(await importer.exportGame(copy.id)).toEqual(file);
    expect(await importer.game(copy.id)).toMatchObject({
      owned: true,
      memberId: file.party[0].id,
      npcsCanBeHurt: true,
    });
    expect(await outcomeOf(guest.game(copy.id))).toBe("not_found");
  });

  it("a save of Ascent of the Mortal can be played, and keeps its seeds over a restart", async () => {
    const player = server.newPlayer();
    const { json: imported } = await send(server.url, "/api/import?playerName=Ann", {
      method: "POST",
      headers: { authorization: `Bearer ${player.secret}` },
      body: libgdx({ ...originalSave(), droppedLoot: [] }),
    });
    const session = await play(player, imported.id);
    expect([session.member.name, session.member.level]).toEqual(["Ann", "level2"]);
    expect(await session.act({ type: "buyUpgrade", id: "player_speed" })).toMatchObject({
      ok: true,
    });
    await until(() => session.sheet.gold < 214);
    const { gold } = session.sheet;
    await session.leave();

    await server.restart();
    const { world, characters } = await player.exportGame(imported.id);
    expect(world.lootSeedsByRoom.level2).toBe("9007199254740993");
    expect(Object.values(characters)).toMatchObject([{ gold }]);
  });

  it.each([
    ["empty", "", /empty/],
    ["cut off", libgdx(originalSave()).slice(0, 500), /cut off/],
    ["too deep", "[".repeat(40), /32 levels/],
    ["newer", '{"type": "ascent-save", "format": 1000}', /newer version/],
    ["foreign", "{health: 3, mana: 8}", /not a save/],
    ["large and cut off", "{health: 5".padEnd(2 ** 20), /cut off/],
    ["too large", " ".repeat(LIMITS.importBytes + 1), /limit is 4 MB/],
  ])("a file that is %s is refused, and makes no game", async (_what, text, cause) => {
    const player = server.newPlayer();
    await expect(upload(player, text)).rejects.toThrow(cause);
    expect((await player.games()).slots).toEqual([null, null, null, null]);
  });

  it("a file of exactly the limit imports", async () => {
    const text = "{health: 5}".padEnd(LIMITS.importBytes);
    expect((await upload(server.newPlayer(), text)).notes).toEqual([]);
  });

  it.each([
    ["says its length", { "content-length": 10 * LIMITS.importBytes }, 1],
    ["does not", {}, LIMITS.importBytes + 1],
  ])("an oversized upload that %s is refused before its end", async (_how, length, sent) => {
    const headers = { authorization: `Bearer ${server.newPlayer().secret}`, ...length };
    const unfinished = request(`${server.url}/api/import`, {
      method: "POST",
      headers,
      agent: false,
    });
    unfinished.on("error", () => {}).write(Buffer.alloc(sent));
    const [response] = await once(unfinished, "response");
    expect(await json(response)).toMatchObject({ code: "too_large" });
    unfinished.destroy();
  });

  it("an import needs a free slot, and replaces nothing", async () => {
    const player = server.newPlayer();
    for (let slot = 0; slot < 4; slot++) await upload(player, "{health: 5}");
    const before = await player.games();
    expect(await outcomeOf(upload(player, "{health: 6}"))).toBe("no_free_slot");
    expect(await player.games()).toEqual(before);
  });
});

describe("on the command line", () => {
  it("a party is imported through the running server, and each character can be claimed", async () => {
    const { file, party } = playedGame(7);
    const { id, link, notes } = JSON.parse(
      (await saves("import", fileWith(JSON.stringify(file)))).stdout,
    );
    expect(notes).toEqual([]);
    const owned = await server.newPlayer().claim(codeOf(link), "Heir");
    expect(owned).toMatchObject({ id, owned: true, memberId: party.at(-1).id });

    const links = JSON.parse((await saves("link", id)).stdout);
    const joined = await server.newPlayer().claim(codeOf(links[1].link), "Friend");
    expect(joined).toMatchObject({ id, owned: false, memberId: party[0].id });
    expect(joined.members[1].colour).toBe(party[0].colour);
  });

  it("a game is imported and exported with no server, and a bad file is refused", async () => {
    await server.stop();
    const { file } = playedGame(8);
    const { id, link } = JSON.parse((await saves("import", fileWith(JSON.stringify(file)))).stdout);
    const [exported, refused] = await Promise.all([
      saves("export", id),
      saves("import", fileWith("{health: 5")),
    ]);
    expect(JSON.parse(exported.stdout)).toMatchObject({
      world: file.world,
      characters: file.characters,
    });
    expect(refused).toMatchObject({
      code: 1,
      stdout: "",
      stderr: expect.stringMatching(/cut off/),
    });

    await server.restart();
    const player = server.newPlayer();
    await player.claim(codeOf(link), "Heir");
    await (await play(player, id)).leave();
  });
});
