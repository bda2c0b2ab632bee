import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdtempSync, readdirSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, expect, it, onTestFinished, vi } from "vitest";
import { newPlayer } from "../../client/bot/party.ts";
import { play, send } from "../support/serverRequests.ts";
import {
  copiesOfColyseus,
  documentedInstall,
  emptyProject,
  freshCheckout,
  ONE_COLYSEUS,
  pathWithNode,
  run,
  userEnv,
} from "./installing.ts";
import { pondIn } from "./pond.ts";

const scratch = mkdtempSync(join(tmpdir(), "ascent-package-"));
const checkout = join(scratch, "checkout");
let tarball = "";

beforeAll(async () => {
  await freshCheckout(checkout);
  await run(checkout, "npm", "ci");
  tarball = (await run(checkout, "npm", "pack")).trim().split("\n").at(-1);
});
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

/** Runs a command that starts a server and prints its address, for as long as `use` takes. */
async function whileServing(cwd, [program, ...args], use) {
  const env = { ...userEnv(), ASCENT_PORT: "0" };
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

async function projectOn(node: string, name: string) {
  vi.stubEnv("PATH", await pathWithNode(node));
  onTestFinished(() => vi.unstubAllEnvs());
  return emptyProject(join(scratch, name));
}

it.each(["20.20", "22", "24", "26"])(
  "from a tarball on Node %s, npx ascent serves the game and lists its saves",
  async (node) => {
    const project = await projectOn(node, `tarball-${node}`);
    cpSync(join(checkout, tarball), join(project, tarball));
    await run(project, "sh", "-c", documentedInstall("docs/hosting.md", ".tgz"));
    expect(await copiesOfColyseus(project)).toEqual(ONE_COLYSEUS);
    const id = await expectToServeTheGame(project, ["npx", "ascent", "serve"]);
    const listed = await run(project, "npx", "ascent", "saves", "list", "--json");
    expect(JSON.parse(listed)).toMatchObject([{ id, level: "level1", status: "ok" }]);
  },
);

const gitLine = (page) =>
  documentedInstall(page, "git+").replace("file:///path/to/checkout", pathToFileURL(checkout));

it("from a git URL on Node 20, ascent-server/durable is the library", async () => {
  const project = await projectOn("20.20", "git-library");
  await run(project, "sh", "-c", gitLine("docs/library.md"));
  await run(project, "sh", "-c", documentedInstall("docs/library.md", "--save-dev"));
  expect(await copiesOfColyseus(project)).toEqual(ONE_COLYSEUS);
  const pond = await pondIn(project, "ascent-server/durable");
  expect(await pond.compile("server.ts", "play.ts")).toBe("");
  await pond.restart();
  expect(await pond.cast("ann")).toEqual({ fish: 99, caught: 1 });
});

it("from a git URL with npm 12, npx ascent serves the game", async () => {
  const tools = await projectOn("24", "npm-12");
  await run(tools, "npm", "install", "npm@12");
  vi.stubEnv("PATH", join(tools, "node_modules", ".bin") + delimiter + process.env.PATH);
  const project = emptyProject(join(scratch, "git-game"));
  expect(await run(project, "npm", "--version")).toMatch(/^12\./);
  await run(project, "sh", "-c", gitLine("docs/hosting.md"));
  await expectToServeTheGame(project, ["npx", "ascent", "serve"]);
});
