import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import {
  chownSync,
  existsSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import pg from "pg";
import { findProgram } from "../../support/findProgram.ts";
import { freePort } from "../../support/freePort.ts";

const TICKS_PER_SECOND = 100;
const DEBIAN_POSTGRES = "/usr/lib/postgresql";

/** The one password of both services, so that a test can look for it in logs and errors. */
export const PASSWORD = `secret-${randomBytes(8).toString("hex")}`;

function postgresFolders() {
  const versions = existsSync(DEBIAN_POSTGRES) ? readdirSync(DEBIAN_POSTGRES).sort().reverse() : [];
  return versions.map((version) => join(DEBIAN_POSTGRES, version, "bin"));
}

/** A program of our own, on a loopback port and in a temp folder. */
abstract class Service {
  protected readonly folder = mkdtempSync(join(tmpdir(), "ascent-cluster-"));
  protected child: ChildProcess | undefined;

  constructor(
    protected readonly program: string,
    readonly port: number,
  ) {}

  protected abstract launch(): ChildProcess;
  protected abstract readonly readyLine: RegExp;
  /** Ends it at once, with nothing flushed. */
  protected abstract readonly crashSignal: NodeJS.Signals;

  async start() {
    const child = this.launch();
    this.child = child;
    let output = "";
    await new Promise((resolve, reject) => {
      const hear = (chunk: Buffer) => {
        output = output.slice(-4000) + chunk;
        if (this.readyLine.test(output)) resolve(undefined);
      };
      child.stdout?.on("data", hear);
      child.stderr?.on("data", hear);
      child.on("error", reject);
      child.on("exit", () => reject(new Error(`${child.spawnfile} did not start:\n${output}`)));
    });
    return this;
  }

  async crash() {
    const { child } = this;
    this.child = undefined;
    if (!child || child.exitCode !== null || child.signalCode !== null) return;
    child.kill(this.crashSignal);
    await once(child, "exit");
  }

  async close() {
    await this.crash();
    rmSync(this.folder, { recursive: true, force: true });
  }
}

export class RedisService extends Service {
  readonly url = `redis://:${PASSWORD}@127.0.0.1:${this.port}`;
  protected readonly readyLine = /Ready to accept connections/;
  protected readonly crashSignal = "SIGKILL";

  static start = async () =>
    new RedisService(findProgram("redis-server", "redis-server"), await freePort()).start();

  freeze() {
    this.child?.kill("SIGSTOP");
  }

  async revive() {
    if (this.child) this.child.kill("SIGCONT");
    else await this.start();
  }

  protected launch() {
    const settings = { port: this.port, bind: "127.0.0.1", save: "", requirepass: PASSWORD };
    const args = Object.entries(settings).flatMap(([name, value]) => [`--${name}`, `${value}`]);
    return spawn(this.program, args, { cwd: this.folder });
  }
}

/** PostgreSQL refuses to run as root. */
function postgresAccount() {
  if (process.getuid?.() !== 0) return undefined;
  const idOf = (flag: string) => Number(execFileSync("id", [flag, "postgres"]));
  return { uid: idOf("-u"), gid: idOf("-g") };
}

export class PostgresService extends Service {
  protected readonly readyLine = /ready to accept (read.only )?connections/;
  protected readonly crashSignal = "SIGQUIT";
  private readonly account = postgresAccount();
  private readonly asOwner = { cwd: this.folder, env: { LC_ALL: "C" }, ...this.account };
  private databases = 0;
  private settings = {};

  /** `files` go in the data folder, by their names. */
  static async start(settings = {}, files: Record<string, string | Buffer> = {}) {
    const service = new PostgresService(
      findProgram("postgres", "postgresql", postgresFolders()),
      await freePort(),
    );
    const { folder, account } = service;
    if (account) chownSync(folder, account.uid, account.gid);
    writeFileSync(join(folder, "password"), PASSWORD, { mode: 0o644 });
    const args = "-D data -U ascent -E UTF8 -A scram-sha-256 --pwfile password --no-sync";
    execFileSync(join(dirname(service.program), "initdb"), args.split(" "), service.asOwner);
    for (const [name, contents] of Object.entries(files)) {
      writeFileSync(join(folder, "data", name), contents, { mode: 0o600 });
      if (account) chownSync(join(folder, "data", name), account.uid, account.gid);
    }
    service.settings = settings;
    return service.start();
  }

  /** A copy that follows this server, which from then on waits for it at every commit. */
  async startStandby() {
    const standby = new PostgresService(this.program, await freePort());
    const { folder, account } = standby;
    if (account) chownSync(folder, account.uid, account.gid);
    const args = ["-D", "data", "-R", "-N", "-c", "fast", "-d", this.urlOf("postgres")];
    execFileSync(
      findProgram("pg_basebackup", "postgresql", postgresFolders()),
      args,
      standby.asOwner,
    );
    await standby.start();
    await sql(this.urlOf("postgres"), "alter system set synchronous_standby_names = '*'");
    await sql(this.urlOf("postgres"), "select pg_reload_conf()");
    return standby;
  }

  /** The URL of a new, empty database. */
  async newDatabase() {
    const name = `game_${++this.databases}`;
    await sql(this.urlOf("postgres"), `create database ${name}`);
    return this.urlOf(name);
  }

  /** Of all its processes, past and present. Linux only. */
  cpuSeconds() {
    const { pid } = this.child;
    const children = readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8").match(/\d+/g);
    const ticks = [pid, ...children].flatMap((each) => {
      try {
        return readFileSync(`/proc/${each}/stat`, "utf8").split(" ").slice(13, 17).map(Number);
      } catch {
        // It has just ended.
        return [];
      }
    });
    return ticks.reduce((sum, each) => sum + each) / TICKS_PER_SECOND;
  }

  urlOf(database: string) {
    return `postgres://ascent:${PASSWORD}@127.0.0.1:${this.port}/${database}`;
  }

  protected launch() {
    const args = ["-D", "data", "-h", "127.0.0.1", "-p", `${this.port}`, "-k", ""];
    const settings = Object.entries(this.settings).map(([name, value]) => `--${name}=${value}`);
    return spawn(this.program, [...args, ...settings], this.asOwner);
  }
}

/** Looks at the tables, or harms them, behind the store's back. */
export async function sql(url: string, text: string, values?: unknown[]) {
  const client = new pg.Client(url);
  await client.connect();
  return (await client.query(text, values).finally(() => client.end())).rows;
}
