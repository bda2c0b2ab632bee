import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { buildSync } from "esbuild";
import { launch } from "../hosting/serverProcess.ts";

/** Inside the checkout, so that builds find its packages. The system's temp folder may be memory. */
const PARENT = resolve("node_modules/.cache");

/** A folder of builds and saves. What is timed runs as plain JavaScript, in a process of its own. */
class Workspace {
  readonly folder = mkdtempSync(join(PARENT, "bench-"));
  readonly command = this.path("dist/server/cli/ascent.cjs");

  path(name) {
    return join(this.folder, name);
  }

  buildCommand() {
    const flags = ["--noCheck", "--declaration", "false", "--outDir", this.path("dist")];
    execFileSync("npx", ["tsc", "-p", "tsconfig.build.json", ...flags]);
  }

  bundle(source) {
    const outfile = this.path(basename(source).replace(/ts$/, "js"));
    const target = { platform: "node", format: "esm", packages: "external" };
    buildSync({ entryPoints: [source], outfile, bundle: true, ...target });
    return outfile;
  }

  /** A function that runs the script anew, with JSON on its stdin and stdout. */
  script(source) {
    const args = [...(process.env.BENCH_NODE_FLAGS?.split(" ") ?? []), this.bundle(source)];
    // The thread pool that `ascent` starts, for every store alike.
    const env = { ...process.env, UV_THREADPOOL_SIZE: "36" };
    return (input) =>
      JSON.parse(
        execFileSync(process.execPath, args, {
          input: JSON.stringify(input),
          encoding: "utf8",
          env,
        }),
      );
  }

  /** `ascent serve`, which can be asked for the CPU time that it has used. */
  serve(saves, ...flags) {
    this.probe ??= this.bundle("test/bench/hosting/servers/probe.ts");
    const serve = ["--import", this.probe, this.command, "serve", "--saves", saves, ...flags];
    return launch((port) => [...serve, "--port", `${port}`], saves);
  }
}

export async function inWorkspace(work) {
  mkdirSync(PARENT, { recursive: true });
  const workspace = new Workspace();
  try {
    copyFileSync("package.json", workspace.path("package.json"));
    return await work(workspace);
  } finally {
    rmSync(workspace.folder, { recursive: true, force: true });
  }
}

/** How long a client waits for `work`, and the server's CPU time meanwhile. */
export async function costTo(server, work) {
  await server.ask("start");
  const startedAtMs = performance.now();
  const result = await work();
  const wallMs = performance.now() - startedAtMs;
  return { result, wallMs, cpuMs: (await server.ask("finish")).cpuMs };
}
