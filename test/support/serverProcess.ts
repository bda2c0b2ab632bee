import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { chownSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { newPlayer } from "../../client/bot/party.ts";

export const ROOT = join(import.meta.dirname, "..", "..");
export const ASCENT_FROM_SOURCE = [process.execPath, "--import", "tsx", "server/cli/main.ts"];

export interface Launch {
  env?: Record<string, string>;
  /** What stands for `ascent`. Without it, the source of this checkout. */
  command?: string[];
  cwd?: string;
  /** The user and group to run as: see `anotherUser`. */
  uid?: number;
  /** A server's saves folder, when the test has a place for it. */
  saves?: string;
}

function launch(args: string[], { env, command = ASCENT_FROM_SOURCE, cwd = ROOT, uid }: Launch) {
  const [program = "", ...first] = command;
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith("ASCENT_"));
  return spawn(program, [...first, ...args], {
    cwd,
    uid,
    gid: uid,
    // The load of a test machine must keep nobody out.
    env: { ...Object.fromEntries(inherited), ASCENT_MAX_LOAD: "100", ...env },
    stdio: ["ignore", "pipe", "pipe"],
  });
}

/** Runs `ascent …` to its end. */
export async function runAscent(args: string[], options: Launch = {}) {
  const child = launch(args, options);
  const [stdout, stderr, [code]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, "close"),
  ]);
  return { code: code as number | null, stdout, stderr };
}

/** `ascent serve` as a child process, which a test can kill and start again. */
export class ServerProcess {
  readonly folder = mkdtempSync(join(tmpdir(), "ascent-"));
  readonly saves: string;
  url = "";
  /** Stdout and stderr of every run so far. */
  output = "";
  child: ChildProcess | undefined;

  private constructor(
    private readonly args: string[],
    private readonly options: Launch,
  ) {
    this.saves = options.saves ?? join(this.folder, "saves");
    if (options.uid !== undefined) chownSync(this.folder, options.uid, options.uid);
  }

  /** `args` follow `serve`, such as `["--debug", "--page", folder]`. */
  static async start(args: string[] = [], options: Launch = {}) {
    const server = new ServerProcess(args, options);
    await server.restart();
    return server;
  }

  /** Someone the server has never seen. */
  newPlayer = () => newPlayer(this.url);

  /** Sends the signal and gives the exit code, which is null if the signal itself ended it. */
  async kill(signal: NodeJS.Signals = "SIGKILL") {
    const { child } = this;
    if (child && child.exitCode === null && child.signalCode === null) {
      child.kill(signal);
      await once(child, "close");
    }
    return child?.exitCode ?? null;
  }

  /** Sends SIGKILL if need be, then starts on the same port and folder. */
  async restart() {
    await this.kill();
    const port = this.url ? new URL(this.url).port : "0";
    const args = ["serve", "--port", port, "--saves", this.saves, ...this.args];
    const child = launch(args, this.options);
    this.child = child;
    const earlier = this.output.length;
    this.url = await new Promise<string>((resolve, reject) => {
      const hear = (chunk: Buffer) => {
        this.output += chunk;
        const url = /running at (\S+)\n/.exec(this.output.slice(earlier))?.[1];
        if (url) resolve(url);
      };
      child.stdout.on("data", hear);
      child.stderr.on("data", hear);
      child.on("error", reject);
      child.on("close", () => reject(new Error(`The server did not start:\n${this.output}`)));
    });
  }

  /** Kills it, and deletes the saves. */
  async close() {
    await this.kill();
    rmSync(this.folder, { recursive: true, force: true });
  }
}
