import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import pino from "pino";
import { newPlayer } from "../../client/bot/party.ts";
import {
  type RunningServer,
  type StartOptions,
  startServer,
} from "../../server/node/startServer.ts";

/** A real server inside the test's process. Colyseus allows one at a time, so close each. */
export class TestServer {
  /** Every line logged so far, at every level. */
  readonly logs: string[] = [];
  readonly folder = mkdtempSync(join(tmpdir(), "ascent-"));
  readonly saves = join(this.folder, "saves");
  url = "";
  private running: RunningServer | undefined;

  private constructor(private options: StartOptions) {}

  static async start(options: StartOptions = {}) {
    // The load of a test machine must keep nobody out.
    const server = new TestServer({ port: 0, maxLoad: 100, ...options });
    await server.restart();
    return server;
  }

  /** Someone the server has never seen. */
  newPlayer = () => newPlayer(this.url);

  /** Saves every game and frees the port and the saves folder. */
  async stop() {
    const { running } = this;
    this.running = undefined;
    await running?.stop();
  }

  /** Stops if need be, then starts on the same port and folder. */
  async restart(changes: StartOptions = {}) {
    await this.stop();
    const log = pino({ level: "debug" }, { write: (line) => this.logs.push(line) });
    this.running = await startServer({ saves: this.saves, log, ...this.options, ...changes });
    this.url = this.running.url;
    this.options = { ...this.options, ...changes, port: Number(new URL(this.url).port) };
  }

  /** Stops, and deletes the saves. */
  async close() {
    await this.stop().finally(() => rmSync(this.folder, { recursive: true, force: true }));
  }
}
