import { type ChildProcess, fork } from "node:child_process";
import { once } from "node:events";
import { extname } from "node:path";
import type { HostNews, HostSettings } from "./messages.ts";

const HOST = new URL(`./host${extname(import.meta.url)}`, import.meta.url);

/** The server, there to be killed. It ends by itself if this process does. */
export class Victim {
  readonly #settings: HostSettings;
  readonly #hear: (news: HostNews) => void;
  #child: ChildProcess | undefined;

  constructor(settings: Omit<HostSettings, "port">, hear: (news: HostNews) => void) {
    this.#settings = { ...settings, port: 0 };
    this.#hear = hear;
  }

  get url(): string {
    return `http://127.0.0.1:${this.#settings.port}`;
  }

  /** On a free port the first time, and on the same one after that. Resolves once it listens. */
  start(): Promise<void> {
    // What the room prints goes to stderr, which leaves stdout to the report.
    const child = fork(HOST, [JSON.stringify(this.#settings)], { stdio: ["ignore", 2, 2, "ipc"] });
    this.#child = child;
    return new Promise((resolve, reject) => {
      child.on("exit", () => reject(new Error("The server did not start.")));
      child.on("message", (news: HostNews) => {
        if (news.kind === "refused") reject(new Error(news.reason));
        if (news.kind !== "listening") return this.#hear(news);
        this.#settings.port = news.port;
        resolve();
      });
    });
  }

  /** Resolves once the process is gone, with whether it was still running. */
  async kill(signal: NodeJS.Signals): Promise<boolean> {
    const child = this.#child;
    if (!child?.kill(signal)) return false;
    await once(child, "close");
    return true;
  }
}
