import { randomBytes } from "node:crypto";
import { messageOf } from "../errors.ts";
import type { Logger } from "../logger.ts";
import type { Database } from "./database.ts";

const BEATS_PER_LEASE = 16;
/** The part of a lease that a process has to connect again, once its connection has closed. */
export const RECONNECT_SHARE = 1 / 4;
/** Players hear of trouble before another process can take their game. */
const DOUBT_SHARE = 1 / 2;

// The lock lasts as long as the connection, which the system closes when the process dies.
const RENEW = `
  with renewed as (
    insert into ascent_processes values ($1, clock_timestamp(), pg_postmaster_start_time())
    on conflict (id) do update
    set renewed_at = excluded.renewed_at, database_started_at = excluded.database_started_at
  )
  select pg_try_advisory_lock($1), array(
    select fence from ascent_saves where process = $1 and wanted_until > clock_timestamp()
  ) as wanted`;

const FORGET_THE_DEAD = `
  delete from ascent_processes where renewed_at < clock_timestamp() - interval '30 days'`;

export type Beat = {
  /** The fences of the saves that another process is asking for. */
  wanted: string[];
  /** The beat before it was so long ago that saves may have been taken. */
  wasLate: boolean;
  /** A beat has failed since the last good one, so this may be another server. */
  wasCutOff: boolean;
};

export type HeartbeatListener = { onBeat(beat: Beat): void; onDoubt(): void };

/** Renews the one lease that covers all the saves of this process, and knows how well that goes. */
export class Heartbeat {
  readonly processId = BigInt.asUintN(63, randomBytes(8).readBigUInt64BE()).toString();

  readonly #connection: Database;
  readonly #leaseMs: number;
  readonly #logger: Logger;
  #timer: NodeJS.Timeout | undefined;
  #answeredAt = 0;
  /** When the present unbroken run of beats began. */
  #reachedSince = 0;
  #hasBeenBroken = false;
  /** When the oldest beat that has not been answered was sent. */
  #waitingSince: number | undefined;
  #isBeating = false;
  #hasFailed = false;

  /** `connection` is its own, so that no queue of writes can delay a beat. */
  constructor(connection: Database, leaseMs: number, logger: Logger) {
    this.#connection = connection;
    this.#leaseMs = leaseMs;
    this.#logger = logger;
  }

  async start(listener: HeartbeatListener): Promise<void> {
    await this.#connection.run(FORGET_THE_DEAD);
    await this.#connection.run(RENEW, [this.processId]);
    this.#answeredAt = performance.now();
    this.#reachedSince = this.#answeredAt;
    this.#timer = setInterval(() => this.#tick(listener), this.#leaseMs / BEATS_PER_LEASE).unref();
  }

  /**
   * Whose saves we may take. A holder's silence counts only while we could reach the database
   * ourselves: after an outage or a promotion every lease has run out, and nobody is to blame.
   */
  mayTakeFrom(): { silent: boolean; dead: boolean } {
    const leaseMs = this.#leaseMs;
    const isCurrent = performance.now() - this.#answeredAt < leaseMs * DOUBT_SHARE;
    const reachedMs = isCurrent && !this.#hasFailed ? this.#answeredAt - this.#reachedSince : 0;
    const silent = reachedMs >= leaseMs;
    const dead = silent || (!this.#hasBeenBroken && reachedMs >= leaseMs * RECONNECT_SHARE);
    return { silent, dead };
  }

  stop(): Promise<void> {
    clearInterval(this.#timer);
    return this.#connection.close();
  }

  #tick(listener: HeartbeatListener): void {
    const now = performance.now();
    this.#waitingSince ??= now;
    if (now - this.#waitingSince >= this.#leaseMs * DOUBT_SHARE) listener.onDoubt();
    if (!this.#isBeating) void this.#beat(listener);
  }

  async #beat(listener: HeartbeatListener): Promise<void> {
    const wasCutOff = this.#hasFailed;
    this.#isBeating = true;
    const rows = await this.#connection
      .run<Pick<Beat, "wanted">>(RENEW, [this.processId])
      .catch((error) => {
        if (wasCutOff) return;
        this.#logger.error({ reason: messageOf(error) }, "Leases cannot be renewed");
      });
    this.#isBeating = false;
    this.#hasFailed = !rows;
    if (!rows?.[0]) return;
    if (wasCutOff) this.#logger.info({}, "Leases are renewed again");

    const now = performance.now();
    const gapMs = now - this.#answeredAt;
    if (wasCutOff || gapMs >= this.#leaseMs * DOUBT_SHARE) {
      this.#reachedSince = now;
      this.#hasBeenBroken = true;
    }
    this.#answeredAt = now;
    this.#waitingSince = undefined;
    const wasLate = gapMs >= this.#leaseMs * RECONNECT_SHARE;
    listener.onBeat({ wanted: rows[0].wanted, wasLate, wasCutOff });
  }
}
