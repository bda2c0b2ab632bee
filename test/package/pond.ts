import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { onTestFinished, vi } from "vitest";
import { freePort } from "../support/freePort.ts";
import { ROOT, run } from "./installing.ts";

const TSC = join(ROOT, "node_modules", ".bin", "tsc");
const SETTINGS = ["--strict", "--module", "nodenext", "--rewriteRelativeImportExtensions"];

/** The example of sections in a user's project, with its server as a process of its own. */
export async function pondIn(project: string, library = "ascent-durable") {
  const [source, folder] = [join(ROOT, "examples", "pond"), join(project, "pond")];
  mkdirSync(folder);
  for (const name of readdirSync(source)) {
    const code = readFileSync(join(source, name), "utf8");
    writeFileSync(join(folder, name), code.replaceAll("ascent-durable", library));
  }
  const port = await freePort();
  vi.stubEnv("PORT", String(port));
  let kill = async () => {};
  onTestFinished(async () => {
    vi.unstubAllEnvs();
    await kill();
  });
  return {
    folder,
    /** Gives the compiler's complaints. */
    compile: (...files) =>
      run(folder, TSC, ...SETTINGS, "--skipLibCheck", "--types", "node", ...files).catch(
        (error) => error.stdout || error,
      ),
    /** Sends SIGKILL to the last server, if there is one. */
    async restart() {
      await kill();
      const stdio = ["ignore", "ignore", "inherit"] as const;
      const server = spawn("node", ["server.js"], { cwd: folder, stdio: [...stdio] });
      const closed = once(server, "close");
      kill = async () => {
        server.kill("SIGKILL");
        await closed;
      };
      await vi.waitFor(() => fetch(`http://127.0.0.1:${port}/`), { timeout: 30_000 });
    },
    cast: async (name: string) => JSON.parse(await run(folder, "node", "play.js", name)),
  };
}
