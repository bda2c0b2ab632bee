import { spawn } from "node:child_process";
import { once } from "node:events";
import {
  cpSync,
  existsSync,
  mkdtempSync,
  readdirSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, expect, it } from "vitest";
import { newPlayer } from "../../client/bot/party.ts";
import { play, send } from "../support/serverRequests.ts";
import { freshCheckout, install, ROOT, run, USER_ENV } from "./installing.ts";
import { pondIn } from "./pond.ts";

const scratch = mkdtempSync(join(tmpdir(), "ascent-package-"));
const [checkout, fromTarball, fromGit] = ["checkout", "tarball", "git"].map((name) =>
  join(scratch, name),
);

beforeAll(async () => {
  await freshCheckout(checkout);
  await run(checkout, "npm", "ci");
  const tarball = (await run(checkout, "npm", "pack")).trim().split("\n").at(-1);
  await install(fromTarball, join(checkout, tarball));
});
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

/** Runs a command that starts a server and prints its address, for as long as `use` takes. */
async function whileServing(cwd, [program, ...args], use) {
  const env = { ...process.env, ...USER_ENV, ASCENT_PORT: "0" };
  const child = spawn(program, args, { cwd, env });
  // Also waits for the server under npm, which holds the same pipes.
  const closed = once(child, "close");
  let output = "";
  const url = await new Promise((resolve, reject) => {
    child.stderr.on("data", (chunk) => (output += chunk));
    child.stdout.on("data", (chunk) => {
      output += chunk;
      const address = /running at (\S+)\n/.exec(output)?.[1];
      if (address) resolve(address);
    });
    closed.then(() => reject(new Error(`The server did not start:\n${output}`)), reject);
  });
  try {
    return await use(url);
  } finally {
    child.kill("SIGTERM");
    await closed;
  }
}

async function expectToServeTheGame(cwd, command) {
  const id = await whileServing(cwd, command, async (url) => {
    expect((await send(url, "/health")).status).toBe(200);
    const [, script] = /src="(\/assets\/[^"]+\.js)"/.exec(String((await send(url, "/")).bytes));
    const { status, headers } = await send(url, script, { headers: { "accept-encoding": "br" } });
    expect([status, headers["content-encoding"]]).toEqual([200, "br"]);

    const api = newPlayer(url);
    const session = await play(api, (await api.continueGame("Ann")).id);
    expect(await session.save()).toEqual({ ok: true });
    await session.leave();
    return session.gameId;
  });
  expect(readdirSync(join(cwd, "saves", "games"))).toContain(id);
  expect(existsSync(join(cwd, "saves", "control.json")), "stopped in good order").toBe(false);
  return id;
}

it("npm ci && npm start serves the game, and builds only if there is no build", async () => {
  const builtAtMs = () => statSync(join(checkout, "dist/client-page/index.html")).mtimeMs;
  const before = builtAtMs();
  await expectToServeTheGame(checkout, ["npm", "start"]);
  expect(builtAtMs()).toBe(before);
  rmSync(join(checkout, "dist"), { recursive: true });
  await expectToServeTheGame(checkout, ["npm", "start"]);
});

it("installed from a tarball, npx ascent serves the game and lists its saves", async () => {
  const id = await expectToServeTheGame(fromTarball, ["npx", "ascent", "serve"]);
  const listed = await run(fromTarball, "npx", "ascent", "saves", "list", "--json");
  expect(JSON.parse(listed)).toMatchObject([{ id, level: "level1", status: "ok" }]);
});

it("the library example compiles against the published types, and outlives SIGKILL and a migration", async () => {
  const folder = join(fromTarball, "pond");
  cpSync(join(ROOT, "examples", "pond"), folder, { recursive: true });
  const tsc = join(ROOT, "node_modules", ".bin", "tsc");
  await run(fromTarball, "npm", "install", "--save-dev", "@types/node@20", "@types/express@5");
  const settings = ["--strict", "--module", "nodenext", "--rewriteRelativeImportExtensions"];
  const compile = (...files) =>
    run(folder, tsc, ...settings, "--skipLibCheck", "--types", "node", ...files).catch(
      (error) => error.stdout || error,
    );
  const pond = await pondIn(folder);

  expect(await compile("server.ts", "play.ts")).toBe("");
  await pond.restart();
  expect(await pond.cast("ann")).toEqual({ fish: 99, caught: 1 });
  expect(await pond.cast("bo")).toEqual({ fish: 98, caught: 1 });
  await pond.restart();
  expect(await pond.cast("ann")).toEqual({ fish: 97, caught: 2 });

  cpSync(join(folder, "gameV2.ts"), join(folder, "game.ts"));
  expect(await compile("server.ts")).toBe("");
  await pond.restart();
  expect(await pond.cast("ann")).toEqual({ fish: 96, perch: 3, pike: 0 });
  await pond.restart();
  expect(await pond.cast("bo")).toEqual({ fish: 95, perch: 1, pike: 1 });

  // Types that had decayed to `any` would let these through.
  const mistakes = [
    'import { Saves, sectionsOf } from "ascent-server/durable";',
    'import { z } from "zod";',
    'sectionsOf<{ fish: number }, object>().worldField("fish", z.string());',
    "new Saves({});",
  ];
  writeFileSync(join(folder, "mistakes.ts"), mistakes.join("\n"));
  const errors = await compile("mistakes.ts");
  expect(errors.match(/^\S+\(\d+/gm)).toEqual(["mistakes.ts(3", "mistakes.ts(4"]);
});

it("installed from a git URL, npx ascent serves the game", async () => {
  await install(fromGit, `git+${pathToFileURL(checkout)}`);
  await expectToServeTheGame(fromGit, ["npx", "ascent", "serve"]);
});
