import { newPlayer } from "../../../client/bot/index.ts";
import { Api } from "../../../client/net/api.ts";
import type { GameSession } from "../../../client/net/session.ts";
import { freePort } from "../../support/freePort.ts";
import { ServerProcess } from "../../support/serverProcess.ts";
import { until as untilTrue } from "../../support/until.ts";
import { Balancer } from "./balancer.ts";
import { PostgresService, RedisService, sql } from "./services.ts";

const ADMIN_TOKEN = "a token for the tests only";

/** Leases take seconds to end, and a condition may ask the database. */
export const until = (condition: () => unknown) =>
  untilTrue(condition, { patienceMs: 45_000, everyMs: 20 });

/** Notes every record as it is written, in the order of the commits. */
const WRITE_LOG = `
  create table write_log (number serial, save_id text, sequence bigint, run text);
  create function log_write() returns trigger language plpgsql as $$ begin
    insert into write_log (save_id, sequence, run)
    values (new.save_id, new.sequence, new.header::json ->> 'run');
    return null;
  end $$;
  create trigger log_write after insert or update on ascent_records
    for each row execute function log_write()`;

type NodeOptions = {
  database?: string;
  redis?: string;
  argsFor?(port: number): string[];
  command?: string[];
};

/** A cluster of its own for the test that calls it. */
export async function startCluster(onFinished, size: number, options?: NodeOptions) {
  const cluster = new Cluster();
  onFinished(() => cluster.close());
  await cluster.start(size, options);
  return cluster;
}

/** One `ascent serve` of the cluster. */
export class ClusterNode {
  constructor(
    readonly server: ServerProcess,
    readonly port: number,
    private readonly balancer: Balancer,
  ) {}

  /** The same player, talking to this node and no other. */
  direct = (player: Api) => new Api(this.server.url, player.secret);

  /** That of its present run. */
  get id() {
    return [...this.server.output.matchAll(/"node":"([\w-]+)"/g)].at(-1)?.[1];
  }

  holds = (session: GameSession) =>
    session.status === "playing" && session.room?.roomId.startsWith(`${this.id}_`);

  isHealthy = async () => (await fetch(`${this.server.url}/health`)).ok;

  async metric(name: string) {
    const headers = { authorization: `Bearer ${ADMIN_TOKEN}` };
    const text = await (await fetch(`${this.server.url}/metrics`, { headers })).text();
    return Number(new RegExp(`^${name} (.*)$`, "m").exec(text)?.[1]);
  }

  freeze() {
    this.balancer.ports.delete(this.port);
    this.server.child?.kill("SIGSTOP");
  }

  thaw() {
    this.server.child?.kill("SIGCONT");
    this.balancer.ports.add(this.port);
  }

  async restart() {
    await this.server.restart();
    this.balancer.ports.add(this.port);
  }
}

/** Redis, PostgreSQL and some nodes, behind one public URL. */
export class Cluster {
  readonly nodes: ClusterNode[] = [];
  redis!: RedisService;
  postgres!: PostgresService;
  balancer!: Balancer;
  database = "";

  /** Call `close` even if this fails. The nodes start together, on an empty database. */
  async start(size: number, options: NodeOptions = {}) {
    this.redis = await RedisService.start();
    this.postgres = await PostgresService.start();
    this.balancer = await Balancer.start();
    this.database = await this.postgres.newDatabase();
    const starting = Array.from({ length: size }, () => this.addNode(options));
    await Promise.allSettled(starting);
    await Promise.all(starting);
  }

  get url() {
    return this.balancer.url;
  }

  newPlayer = () => newPlayer(this.url);

  nodeOf(session: GameSession) {
    const node = this.nodes.find((one) => one.holds(session));
    if (!node) throw new Error(`The session is ${session.status}.`);
    return node;
  }

  othersThan = (node: ClusterNode) => this.nodes.filter((other) => other !== node);

  hasLapsedLease = async () => {
    const text = "select from ascent_processes where renewed_at < now() - interval '4 seconds'";
    return (await sql(this.database, text)).length > 0;
  };

  logWrites = () => sql(this.database, WRITE_LOG);

  /**
   * One holder may write a checkpoint late, but the next numbers its records on from all of those. So
   * with two at once, one would write a number that is not above the other's.
   */
  clashingWrites = () =>
    sql(
      this.database,
      `select later.* from write_log as later join write_log as earlier using (save_id)
       where earlier.number < later.number and earlier.run <> later.run
         and earlier.sequence >= later.sequence`,
    );

  /** Brings back whatever a test has frozen or ended. */
  async revive() {
    await this.redis.revive();
    for (const node of this.nodes) {
      const { exitCode, signalCode } = node.server.child;
      if (exitCode === null && signalCode === null) node.thaw();
      else await node.restart();
    }
  }

  async close() {
    await Promise.all(this.nodes.map(({ server }) => server.close()));
    this.balancer?.close();
    await Promise.all([this.redis?.close(), this.postgres?.close()]);
  }

  async addNode({ database = this.database, redis = this.redis.url, ...rest }: NodeOptions = {}) {
    const port = await freePort();
    const args = [
      ...["--port", `${port}`, "--public-url", this.url, "--admin-token", ADMIN_TOKEN],
      ...["--redis", redis, "--database", database, ...(rest.argsFor?.(port) ?? [])],
    ];
    const server = await ServerProcess.start(args, { command: rest.command });
    const node = new ClusterNode(server, port, this.balancer);
    this.nodes.push(node);
    this.balancer.ports.add(port);
    return node;
  }
}
