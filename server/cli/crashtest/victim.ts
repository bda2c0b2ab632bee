import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";

/** A real `ascent serve` on loopback, there to be killed. */
export class Victim {
  url = "";
  private child: ChildProcess | undefined;

  constructor(readonly saves: string) {
    // Even if the test itself fails, no server is left running.
    process.once("exit", () => this.child?.kill("SIGKILL"));
  }

  /** On a free port the first time, and on the same one after that. Resolves once it listens. */
  async start(): Promise<void> {
    const port = this.url ? new URL(this.url).port : "0";
    const options = ["--host", "127.0.0.1", "--port", port, "--saves", this.saves];
    const ascent = [...process.execArgv, ...process.argv.slice(1, 2)];
    // The host's own settings might point it at their real saves.
    const env = Object.entries(process.env).filter(([name]) => !name.startsWith("ASCENT_"));
    const child = spawn(
      process.execPath,
      [...ascent, "serve", ...options, "--log-level", "error"],
      {
        env: Object.fromEntries(env),
        stdio: ["ignore", "pipe", "pipe"],
      },
    );
    this.child = child;
    const complaints = text(child.stderr);
    for await (const line of createInterface(child.stdout)) {
      const url = /running at (\S+)/.exec(line)?.[1];
      if (!url) continue;
      this.url = url;
      return;
    }
    throw new Error(`The server did not start. ${(await complaints).trim()}`);
  }

  /** Resolves once the process is gone, with whether it was still running. */
  async kill(): Promise<boolean> {
    const { child } = this;
    if (!child?.kill("SIGKILL")) return false;
    await once(child, "exit");
    return true;
  }
}
