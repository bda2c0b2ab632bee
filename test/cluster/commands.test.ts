import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { Api } from "../../client/net/api.ts";
import { freePort } from "../support/freePort.ts";
import { runAscent, ServerProcess } from "../support/serverProcess.ts";
import { codeOf } from "../support/serverRequests.ts";
import { Table } from "../support/table.ts";
import { until } from "./support/cluster.ts";
import { PASSWORD, PostgresService, RedisService, sql } from "./support/services.ts";

let postgres: PostgresService;
let redis: RedisService;

beforeAll(async () => {
  postgres = await PostgresService.start();
  redis = await RedisService.start();
});
afterAll(() => Promise.all([postgres?.close(), redis?.close()]));

async function saves(...args) {
  const { code, stdout, stderr } = await runAscent(["saves", ...args, "--json"]);
  expect({ code, stderr }).toEqual({ code: 0, stderr: "" });
  return JSON.parse(stdout);
}

/** A lone server, with a player in a game who has saved once. */
async function playOn(args, launch?) {
  const server = await ServerProcess.start(args, launch);
  onTestFinished(() => server.close());
  const table = await Table.lay(server);
  onTestFinished(table.clear);
  const session = await table.sit();
  await session.save();
  return { server, table, session, id: table.id };
}

test("the commands that read work on a database beside a live server", async () => {
  const where = ["--database", await postgres.newDatabase()];
  const { server, session, id } = await playOn(where);
  const backup = join(server.folder, "backup");

  expect(await saves("list", ...where)).toMatchObject([{ id, level: "level1", status: "ok" }]);
  expect((await saves("show", id, ...where)).characters).toHaveProperty(session.memberId);
  expect(await saves("history", id, ...where)).toMatchObject([
    { kind: "manual" },
    { kind: "start" },
  ]);
  expect(await saves("verify", ...where)).toEqual({ ok: true, saves: 1, problems: [] });
  expect(await saves("backup", backup, ...where)).toMatchObject({ saves: 1, skipped: [] });
  expect(await saves("list", "--saves", backup)).toMatchObject([{ id, status: "ok" }]);

  const file = join(server.folder, "export.json");
  writeFileSync(file, JSON.stringify(await saves("export", id, ...where)));
  const imported = await saves("import", file, ...where);
  expect((await saves("show", imported.id, ...where)).characters).toHaveProperty(session.memberId);
  expect(session.rejoins).toBe(0);
  expect(existsSync(server.saves)).toBe(false);
});

test("the commands that change a game work while it is being played", async () => {
  const where = ["--database", await postgres.newDatabase()];
  const { server, session, id } = await playOn(where);

  const { undo } = await saves("restore", id, "1", ...where);
  await until(() => session.rejoins === 1 && session.status === "playing");
  expect((await saves("history", id, ...where)).slice(0, 2)).toMatchObject([
    { kind: "restore" },
    { kind: "undo", id: undo },
  ]);
  expect(server.output).not.toContain("ownership-lost");

  await saves("delete", id, ...where);
  await until(() => session.ending);
  expect(await saves("list", "--deleted", ...where)).toMatchObject([{ id }]);
  await saves("undelete", id, ...where);

  const [{ link }] = await saves("link", id, ...where);
  const claimed = await server.newPlayer().claim(codeOf(link), "Heir");
  expect(claimed).toMatchObject({ id, owned: true });
});

test("verify names a record that was changed behind the server's back", async () => {
  const database = await postgres.newDatabase();
  const { id } = await playOn(["--database", database]);
  await sql(database, "update ascent_records set document = '{}' where slot = 1");

  const { code, stdout } = await runAscent(["saves", "verify", "--database", database]);
  expect(code).toBe(1);
  expect(stdout).toContain(`${id}: checkpoint 1 fails its checksum`);
});

test("a folder copied into a database keeps its games, their history and their players", async () => {
  const { server, table, id } = await playOn([]);
  const history = await table.apis[0].history(id);
  const database = await postgres.newDatabase();
  const copy = () => saves("copy", "--saves", server.saves, "--database", database);

  expect(await copy()).toEqual({ saves: 1, entries: 1, skipped: [] });
  expect(await copy()).toMatchObject({
    saves: 0,
    skipped: expect.arrayContaining([{ id, problem: expect.any(String) }]),
  });

  const moved = await ServerProcess.start(["--database", database]);
  onTestFinished(() => moved.close());
  const player = new Api(moved.url, table.apis[0].secret);
  expect(await player.continueGame("P0")).toMatchObject({ id, owned: true });
  expect(await player.history(id)).toEqual(history);
  await (await table.sit(0, player)).leave();
});

test("a server on a folder loads nothing of PostgreSQL or Redis", async () => {
  const report = `import { Module } from "node:module";
    process.on("exit", () => console.log(Object.keys(Module._cache).join("\\n")));`;
  const env = { NODE_OPTIONS: `--import data:text/javascript,${encodeURIComponent(report)}` };
  const loadedWith = async (args) => {
    const server = await ServerProcess.start(args, { env });
    await server.kill("SIGTERM");
    await server.close();
    return ["pg", "ioredis"].filter((name) => server.output.includes(`node_modules/${name}/`));
  };
  const database = ["--database", await postgres.newDatabase()];
  const cluster = [...database, "--redis", redis.url];

  expect(await loadedWith([])).toEqual([]);
  expect(await loadedWith(database)).toEqual(["pg"]);
  expect(await loadedWith(cluster)).toEqual(["pg", "ioredis"]);
});

test("a wrong combination or an unusable service is named, and no password is shown", async () => {
  const database = await postgres.newDatabase();
  const closedPort = await freePort();
  const moved = (url) => url.replace(/:\d+(?=\/|$)/, `:${closedPort}`);
  const mistyped = (url) => url.replace(PASSWORD, `${PASSWORD}x`);
  const node = (redisUrl, address = "127.0.0.1:2567") =>
    `serve --port 0 --database ${database} --redis ${redisUrl} --public-address ${address}`;

  for (const [command, complaint] of [
    [`saves list --database ${database}`, "holds no saves"],
    [`saves list --database ${postgres.urlOf("nowhere")}`, '"nowhere" does not exist'],
    ["saves copy", "with --database"],
    [`serve --redis ${redis.url}`, "--redis needs --database"],
    [`${node(redis.url)} --node-address 127.0.0.1`, "--node-address takes HOST:PORT"],
    ["serve --node-address 127.0.0.1:2567", "--node-address needs --redis"],
    ["serve --public-address 127.0.0.1:2567", "--public-address needs --redis"],
    [node(redis.url, "http://127.0.0.1:2567"), "--public-address takes HOST:PORT"],
    [node(database), "--redis takes a URL"],
    [node(moved(redis.url)), "Redis cannot be used: connect ECONNREFUSED"],
    [node(mistyped(redis.url)), "Redis cannot be used: WRONGPASS"],
    [`serve --database ${redis.url}`, "looks like postgres://"],
    [`serve --database ${database.replace("127.0.0.1", "[")}`, "Invalid URL"],
    [`serve --database ${moved(database)}`, "PostgreSQL: connect ECONNREFUSED"],
    [`serve --database ${mistyped(database)}`, "password authentication failed"],
  ]) {
    const { code, stdout, stderr } = await runAscent(command.split(" "));
    expect(stderr).toContain(complaint);
    expect(stdout + stderr).not.toContain(PASSWORD);
    expect(code).toBe(1);
  }
});
