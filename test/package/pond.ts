import { spawn } from "node:child_process";
import { once } from "node:events";
import { onTestFinished, vi } from "vitest";
import { freePort } from "../support/freePort.ts";
import { run } from "./installing.ts";

/** The library example, compiled in `folder`, with its server as a process of its own. */
export async function pondIn(folder: string) {
  const port = await freePort();
  vi.stubEnv("PORT", String(port));
  let kill = async () => {};
  onTestFinished(async () => {
    vi.unstubAllEnvs();
    await kill();
  });
  return {
    /** Sends SIGKILL to the last server, if there is one. */
    async restart() {
      await kill();
      const stdio = ["ignore", "ignore", "inherit"] as const;
      const server = spawn(process.execPath, ["server.js"], { cwd: folder, stdio: [...stdio] });
      const closed = once(server, "close");
      kill = async () => {
        server.kill("SIGKILL");
        await closed;
      };
      await vi.waitFor(() => fetch(`http://127.0.0.1:${port}/`), { timeout: 30_000 });
    },
    cast: async (name: string) => JSON.parse(await run(folder, process.execPath, "play.js", name)),
  };
}
