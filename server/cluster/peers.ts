import { once } from "node:events";
import { Agent, type IncomingMessage, type OutgoingHttpHeaders, request } from "node:http";
import { buffer } from "node:stream/consumers";
import type { Logger } from "pino";
import { messageOf } from "../durable/errors.ts";
import type { Directory, NodeReport } from "./directory.ts";

const CONNECT_TIMEOUT_MS = 1000;
const WATCH_INTERVAL_MS = 100;
/** Shorter than a node keeps an idle connection. */
const IDLE_MS = 30_000;
/** How long a node that could not be reached is given no games. */
const AVOID_MS = 30_000;

/** Holds the key of the node that a request is meant for. */
export const KEY_HEADER = "ascent-node-key";
/** The answer of a node that the request was not meant for. */
export const WRONG_NODE = 502;

export type Call = { method: string; path: string; headers?: OutgoingHttpHeaders; body?: string };
export type Answer = { status: number; headers: IncomingMessage["headers"]; body: Buffer };

/** Calls other nodes over HTTP, so a dead one is known at once and Redis is not needed. */
export class Peers {
  private readonly agent = new Agent({ keepAlive: true, timeout: IDLE_MS });
  private readonly failedAt = new Map<string, number>();

  constructor(
    private readonly directory: Directory,
    private readonly log: Logger,
  ) {}

  /** The other nodes that are reporting, and that answered when they were last called. */
  reachable(): NodeReport[] {
    const { directory, failedAt } = this;
    for (const [id, at] of failedAt) if (performance.now() - at > AVOID_MS) failedAt.delete(id);
    return directory.others().filter(({ id }) => directory.isFresh(id) && !failedAt.has(id));
  }

  /** Whether the node has gone on reporting since it could not be reached. */
  isAliveButUnreachable(id: string): boolean {
    return (
      this.directory.heardAt(id) > (this.failedAt.get(id) ?? Infinity) + CONNECT_TIMEOUT_MS / 2
    );
  }

  /** Undefined if no answer came in time, or the node fell silent. It may have acted even so. */
  async call(node: NodeReport, call: Call, timeoutMs: number): Promise<Answer | undefined> {
    const headers = { ...call.headers, [KEY_HEADER]: node.key };
    const { method, path } = call;
    const sent = request(`http://${node.address}`, { method, path, headers, agent: this.agent });
    const sentAt = performance.now();
    const isConnected = () => sent.socket?.remotePort !== undefined;
    let hasConnected = false;
    const watch = setInterval(() => {
      hasConnected ||= isConnected();
      const isLate = performance.now() - sentAt > (hasConnected ? timeoutMs : CONNECT_TIMEOUT_MS);
      if (isLate || this.directory.isSilent(node.id)) sent.destroy(new Error("It did not answer."));
    }, WATCH_INTERVAL_MS);
    try {
      const [response] = (await once(sent.end(call.body), "response")) as [IncomingMessage];
      sent.on("error", () => {});
      const body = await buffer(response);
      if (response.statusCode === WRONG_NODE) throw new Error("Another node has that address.");
      this.failedAt.delete(node.id);
      return { status: response.statusCode ?? 500, headers: response.headers, body };
    } catch (error) {
      if (!hasConnected && !sent.reusedSocket) this.noteFailure(node, error);
      return undefined;
    } finally {
      clearInterval(watch);
    }
  }

  close(): void {
    this.agent.destroy();
  }

  private noteFailure({ id, address }: NodeReport, error: unknown): void {
    if (this.failedAt.has(id)) return;
    this.failedAt.set(id, performance.now());
    const message = "a node cannot be reached; if it is running, check its --node-address";
    this.log.warn({ address, reason: messageOf(error) }, message);
  }
}
