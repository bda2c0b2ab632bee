import {
  cpSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect, it, onTestFinished, vi } from "vitest";
import manifest from "../../server/durable/manifest.json" with { type: "json" };
import {
  copiesOfColyseus,
  documentedInstall,
  emptyProject,
  freshCheckout,
  installedIn,
  ONE_COLYSEUS,
  pathWithNode,
  ROOT,
  run,
} from "./installing.ts";
import { pondIn } from "./pond.ts";

const scratch = mkdtempSync(join(tmpdir(), "ascent-library-"));
const packed = { filename: "", files: [] };

beforeAll(async () => {
  const options = ["--json", "--pack-destination", scratch];
  const printed = await run(ROOT, "npm", "run", "--silent", "pack:library", "--", ...options);
  Object.assign(packed, Object.values(JSON.parse(printed))[0]);
});
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

function projectWithTarball(name: string) {
  const project = emptyProject(join(scratch, name));
  cpSync(join(scratch, packed.filename), join(project, packed.filename));
  return project;
}

const LIBRARY_TESTS = ["test/scenario/library", "test/unit/schema"];
const CORE_AND_SCHEMA = ["@colyseus/core", "@colyseus/schema"];
const oldest = CORE_AND_SCHEMA.map((name) => `${name}@${manifest.peerDependencies[name].slice(1)}`);
const newest = CORE_AND_SCHEMA.map((name) => `${name}@${manifest.peerDependencies[name]}`);

it("the package holds its README and the engine, and nothing of the game", () => {
  const paths = packed.files.map(({ path }) => path);
  expect(paths).toEqual(expect.arrayContaining(["README.md", "LICENSE", "dist/index.d.ts"]));
  const sources = readdirSync(join(ROOT, "server", "durable"), { recursive: true });
  const built = paths.filter((path) => path.endsWith(".js"));
  expect(sources).toEqual(expect.arrayContaining(built.map((path) => `${path.slice(5, -3)}.ts`)));
});

it.each(["20.20", "22", "24", "26"])(
  "installed as documented on Node %s, both kinds of room compile and outlive a crash",
  async (node) => {
    vi.stubEnv("PATH", await pathWithNode(node));
    onTestFinished(() => vi.unstubAllEnvs());
    const project = projectWithTarball(`node-${node}`);
    expect(await run(project, "node", "--version")).toContain(`v${node}.`);
    await run(project, "sh", "-c", documentedInstall("docs/library.md", ".tgz"));
    await run(project, "sh", "-c", documentedInstall("docs/library.md", "--save-dev"));
    expect(await copiesOfColyseus(project)).toEqual(ONE_COLYSEUS);
    const pond = await pondIn(project);

    cpSync(join(import.meta.dirname, "twoLines.ts"), join(pond.folder, "twoLines.ts"));
    const decorators = ["--experimentalDecorators", "--useDefineForClassFields", "false"];
    expect(await pond.compile(...decorators, "twoLines.ts")).toBe("");
    const printed = await run(pond.folder, "node", "twoLines.js");
    expect(printed).toContain(JSON.stringify({ lost: [], answer: [2, 1, true] }));

    expect(await pond.compile("server.ts", "play.ts")).toBe("");
    await pond.restart();
    expect(await pond.cast("ann")).toEqual({ fish: 99, caught: 1 });
    await pond.restart();
    expect(await pond.cast("ann")).toEqual({ fish: 98, caught: 2 });

    cpSync(join(pond.folder, "gameV2.ts"), join(pond.folder, "game.ts"));
    expect(await pond.compile("server.ts")).toBe("");
    await pond.restart();
    expect(await pond.cast("ann")).toEqual({ fish: 97, perch: 3, pike: 0 });

    // Types that had decayed to `any` would let these through.
    const mistakes = [
      'import { Saves, sectionsOf } from "ascent-durable";',
      'import { z } from "zod";',
      'sectionsOf<{ fish: number }, object>().worldField("fish", z.string());',
      "new Saves({});",
    ];
    writeFileSync(join(pond.folder, "mistakes.ts"), mistakes.join("\n"));
    const errors = await pond.compile("mistakes.ts");
    expect(errors.match(/^\S+\(\d+/gm)).toEqual(["mistakes.ts(3", "mistakes.ts(4"]);
  },
);

function bytesIn(folder: string) {
  const sizes = readdirSync(folder, { recursive: true }).map((path) =>
    statSync(join(folder, path)),
  );
  return sizes.reduce((total, entry) => total + (entry.isFile() ? entry.size : 0), 0);
}

it("beside the oldest Colyseus it keeps that one copy, and adds at most 20 packages and 15 MB", async () => {
  const project = projectWithTarball("oldest");
  await run(project, "npm", "install", "--save-exact", ...oldest, "@colyseus/ws-transport@0.18.2");
  const modules = join(project, "node_modules");
  const before = { packages: (await installedIn(project)).length, bytes: bytesIn(modules) };

  await run(project, "npm", "install", `./${packed.filename}`);
  const installed = await installedIn(project);
  const added = {
    packages: installed.length - before.packages,
    bytes: bytesIn(modules) - before.bytes,
  };
  console.info("The package adds", added);
  expect(added.packages).toBeLessThanOrEqual(20);
  expect(added.bytes).toBeLessThanOrEqual(15e6);
  expect(installed.map(({ name }) => name)).not.toContain("pg");
  expect(await copiesOfColyseus(project)).toEqual(ONE_COLYSEUS);

  const script = `const { openPostgresStore } = await import("ascent-durable");
    await openPostgresStore("postgres://127.0.0.1:1/none").catch(({ message }) => console.log(message));`;
  expect(await run(project, "node", "--input-type=module", "-e", script)).toContain("'pg'");
});

it.each([
  ["oldest", [...oldest, "@colyseus/ws-transport@0.18.2", "express@5"]],
  ["newest", [...newest, "@colyseus/ws-transport@0.18"]],
])("the library's own tests pass on the %s Colyseus that it admits", async (name, versions) => {
  const project = join(scratch, `tests-${name}`);
  await freshCheckout(project);
  const ours = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
  const tools = ["vitest", "fast-check", "tsx"].map(
    (tool) => `${tool}@${ours.devDependencies[tool]}`,
  );
  // Only what a user would have, so that the game's own needs pin no version.
  rmSync(join(project, "package-lock.json"));
  writeFileSync(join(project, "package.json"), JSON.stringify({ private: true, type: "module" }));
  const library = join(scratch, packed.filename);
  await run(project, "npm", "install", ...versions, "@colyseus/sdk@0.18", library, ...tools);
  expect(await copiesOfColyseus(project)).toEqual(ONE_COLYSEUS);
  await run(
    project,
    "npx",
    "vitest",
    "run",
    "--project",
    "main",
    "--silent=true",
    "--bail=1",
    ...LIBRARY_TESTS,
  );
});
