import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { rmSync } from "node:fs";
import { resolve } from "node:path";
import { build } from "esbuild";
import { freePort } from "../../support/freePort.ts";

/** Inside the checkout, so that the builds find its packages and the saves are on its disk. */
export const WORK_FOLDER = resolve(".bench");
const SERVER_CORE = "0";
const BOT_CORE = "1";

/** Compiles every server, because a TypeScript loader would slow whichever used it. */
export async function buildServers() {
  rmSync(WORK_FOLDER, { recursive: true, force: true });
  const outDir = `${WORK_FOLDER}/dist`;
  execFileSync("npx", ["tsc", "-p", "tsconfig.build.json", "--noCheck", "--outDir", outDir]);
  const unreplaced = new Set([/state\/stage\.ts$/, /^\.\/tracks\.ts$/]);
  const filters = [...unreplaced];
  const numberFields = {
    name: "number fields",
    setup(bundler) {
      for (const filter of filters)
        bundler.onResolve({ filter }, ({ importer }) => {
          if (!importer.includes("/room/mirror/")) return undefined;
          unreplaced.delete(filter);
          return { path: resolve("test/bench/hosting/servers/stockStage.ts") };
        });
    },
  };
  for (const name of ["oursProbe", "stock", "careful", "socketio"]) {
    await build({
      entryPoints: [`test/bench/hosting/servers/${name}.ts`],
      outfile: `${WORK_FOLDER}/${name}.js`,
      bundle: true,
      packages: "external",
      platform: "node",
      format: "esm",
      plugins: ["stock", "careful"].includes(name) ? [numberFields] : [],
    });
  }
  // Such a baseline would still run, but send no movement, and so look cheaper than it is.
  if (unreplaced.size > 0)
    throw new Error(`The mirror no longer imports ${[...unreplaced].join(" or ")}.`);
}

export function pinBots() {
  execFileSync("taskset", ["--all-tasks", "--cpu-list", "--pid", BOT_CORE, `${process.pid}`]);
}

/**
 * Runs a server with all of its threads on one core. `threads` defaults to what `ascent` sets for
 * itself, which would come too late here, after the probe has been imported.
 */
export async function launch(argumentsFor, saves, { threads = "36", heapMb, descriptors } = {}) {
  const port = await freePort();
  const command = [
    ...["--cpu-list", SERVER_CORE],
    ...(descriptors ? ["prlimit", `--nofile=${descriptors}`] : []),
    ...[process.execPath, "--expose-gc", ...(process.env.BENCH_NODE_FLAGS?.split(" ") ?? [])],
    ...(heapMb ? [`--max-old-space-size=${heapMb}`] : []),
    ...argumentsFor(port),
  ];
  const env = { UV_THREADPOOL_SIZE: threads, BENCH_PORT: `${port}`, BENCH_SAVES: saves };
  let [child, exited, died] = [];
  async function start(...moreOptions) {
    child = spawn("taskset", [...command, ...moreOptions], {
      env: { ...process.env, ...env },
      stdio: ["ignore", "pipe", "pipe", "ipc"],
    });
    let errors = "";
    child.stderr.on("data", (text) => {
      errors = (errors + text).slice(-4000);
    });
    exited = once(child, "exit");
    died = exited.then(() => Promise.reject(new Error(`The server exited:\n${errors}`)));
    await Promise.race([once(child.stdout, "data"), died]);
  }
  await start();
  return {
    url: `http://127.0.0.1:${port}`,
    startAgain: start,
    async ask(question, value = null) {
      child.send([question, value]);
      return (await Promise.race([once(child, "message"), died]))[0].answer;
    },
    async kill() {
      child.kill("SIGKILL");
      await exited;
    },
    async stop() {
      child.disconnect();
      await exited;
    },
  };
}
