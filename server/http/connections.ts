import type { EventEmitter } from "node:events";
import type { IncomingMessage, Server } from "node:http";
import type { Socket } from "node:net";
import { ipKeyGenerator } from "express-rate-limit";

/** Left free for the saves, the log and the database. */
const RESERVED_DESCRIPTORS = 256;
/** Far above what one thread can serve, and a bound on their memory. */
const MOST_CONNECTIONS = 30_000;
/** Twice the players of an address, since each has a socket and fetches besides. */
const PER_ADDRESS = 512;

export interface ConnectionLimits {
  total: number;
  /** Undefined behind a proxy, where every connection comes from the same address. */
  perAddress: number | undefined;
}

export function connectionLimitsOf(addressScale: number, isProxied: boolean): ConnectionLimits {
  // Or the report would look up the name of every open socket.
  Object.assign(process.report, { excludeNetwork: true });
  const report = process.report.getReport() as { userLimits?: { open_files: { soft: unknown } } };
  const descriptors = Number(report.userLimits?.open_files.soft) || Infinity;
  const spare = Math.max(descriptors - RESERVED_DESCRIPTORS, descriptors / 2);
  const total = Math.min(MOST_CONNECTIONS, spare);
  return {
    total,
    perAddress: isProxied ? undefined : Math.min(PER_ADDRESS * addressScale, total / 2),
  };
}

/** The connections of one address, or of all. */
class Pool {
  /** Those that speak HTTP, the longest silent first. */
  readonly plain = new Set<Socket>();
  upgraded = 0;

  get size(): number {
    return this.plain.size + this.upgraded;
  }
}

/**
 * Keeps connections from using the descriptors that saving needs. At a limit, the one that has been
 * silent longest makes way, so those who only hold connections open cannot lock players out.
 */
export class Connections {
  private readonly all = new Pool();
  private readonly byAddress = new Map<string, Pool>();
  private readonly addresses = new WeakMap<Socket, string>();

  constructor(
    server: Server,
    private readonly limits: ConnectionLimits,
  ) {
    server.on("connection", (socket) => this.accept(socket));
    server.on("request", ({ socket }) => {
      for (const { plain } of this.poolsOf(socket)) if (plain.delete(socket)) plain.add(socket);
    });
  }

  /** Counts a WebSocket in place of the connection that it was made from. It never makes way. */
  upgraded({ socket }: IncomingMessage, webSocket: EventEmitter): void {
    this.change(socket, (pool) => {
      pool.plain.delete(socket);
      pool.upgraded++;
    });
    webSocket.once("close", () => this.change(socket, (pool) => pool.upgraded--));
  }

  private accept(socket: Socket): void {
    const { total, perAddress = Infinity } = this.limits;
    const from = socket.remoteAddress;
    if (from && from !== socket.localAddress) this.addresses.set(socket, ipKeyGenerator(from));
    this.change(socket, ({ plain }) => plain.add(socket));
    socket.once("close", () => this.remove(socket));

    const [all, own] = this.poolsOf(socket);
    const crowded = own && own.size > perAddress ? own : all.size > total ? all : undefined;
    const [silent] = crowded?.plain ?? [];
    if (!silent) return;
    this.remove(silent);
    silent.destroy();
  }

  private remove(socket: Socket): void {
    this.change(socket, ({ plain }) => plain.delete(socket));
  }

  private poolsOf(socket: Socket): [all: Pool] | [all: Pool, own: Pool] {
    const own = this.byAddress.get(this.addresses.get(socket) ?? "");
    return own ? [this.all, own] : [this.all];
  }

  private change(socket: Socket, change: (pool: Pool) => void): void {
    change(this.all);
    const address = this.addresses.get(socket);
    if (address === undefined) return;
    const own = this.byAddress.get(address) ?? new Pool();
    change(own);
    if (own.size > 0) this.byAddress.set(address, own);
    else this.byAddress.delete(address);
  }
}
