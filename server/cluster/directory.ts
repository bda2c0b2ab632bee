import type { Presence } from "@colyseus/core";
import { z } from "zod";

const TOPIC = "ascent:nodes";
const REPORT_INTERVAL_MS = 250;
/** A node that has missed three reports is stalled or dead, or cut off from Redis. */
const FRESH_MS = 3 * REPORT_INTERVAL_MS;
/** Addresses are remembered, so that games can be reached while Redis is away. */
const FORGET_MS = 10 * 60_000;

/** What each node tells the others. Later versions may add to it, and take nothing away. */
const NodeReport = z.object({
  /** Colyseus's process id, which begins its rooms' ids and its sockets' paths. */
  id: z.string(),
  /** The `host:port` at which other nodes reach it. */
  address: z.string().refine((address) => URL.canParse(`http://${address}`)),
  publicAddress: z.string().optional(),
  /** Shown with a forwarded request, to prove that a node sent it. */
  key: z.string(),
  protocol: z.number(),
  /** The newest saves that it can open. */
  format: z.number(),
  content: z.number(),
  players: z.number(),
  rooms: z.number(),
  /** The measured share of its main thread, from 0 to 1. */
  load: z.number(),
  isFull: z.boolean(),
  isDraining: z.boolean(),
  canSave: z.boolean(),
});
export type NodeReport = z.infer<typeof NodeReport>;

type Heard = { report: NodeReport; at: number };

/** What this node knows of every node. Its own reports come back through Redis like any other. */
export class Directory {
  /** Those of every node that has had a public address. A page outlives the node that served it. */
  readonly publicHosts = new Set<string>();
  /** When a node last came, or began to leave. */
  changedAt = performance.now();

  private readonly heard = new Map<string, Heard>();
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly presence: Presence,
    readonly self: () => NodeReport,
  ) {}

  async start(): Promise<void> {
    this.notePublicHost(this.self());
    await this.presence.subscribe(TOPIC, (message: unknown) => this.hear(message));
    this.announce();
    this.timer = setInterval(() => this.announce(), REPORT_INTERVAL_MS).unref();
  }

  stop(): void {
    clearInterval(this.timer);
  }

  announce(): void {
    this.presence.publish(TOPIC, this.self());
  }

  /** The last report of a node, however old. */
  get(id: string): NodeReport | undefined {
    return this.heard.get(id)?.report;
  }

  /** On the clock of `performance.now()`. */
  heardAt(id: string): number {
    return this.heard.get(id)?.at ?? -Infinity;
  }

  isFresh(id: string): boolean {
    return performance.now() - this.heardAt(id) < FRESH_MS;
  }

  /** A node's silence means something only while we hear ourselves. */
  isSilent(id: string): boolean {
    return this.heardAt(this.self().id) - this.heardAt(id) > FRESH_MS;
  }

  /** Every other node, the one heard last first. */
  others(): NodeReport[] {
    const { id } = this.self();
    return [...this.heard.values()]
      .sort((one, other) => other.at - one.at)
      .flatMap(({ report }) => (report.id === id ? [] : report));
  }

  private hear(message: unknown): void {
    const report = NodeReport.safeParse(message).data;
    if (!report) return;
    const at = performance.now();
    const isNew = !this.heard.has(report.id);
    this.heard.set(report.id, { report, at });
    if (isNew || report.isDraining) this.changedAt = at;
    if (!isNew) return;

    this.notePublicHost(report);
    for (const [id, old] of this.heard) if (at - old.at > FORGET_MS) this.heard.delete(id);
    // The newcomer is about to get sockets for our rooms.
    this.announce();
  }

  private notePublicHost({ publicAddress }: NodeReport): void {
    const host = publicAddress && URL.parse(`http://${publicAddress}`)?.host;
    if (host) this.publicHosts.add(host);
  }
}
