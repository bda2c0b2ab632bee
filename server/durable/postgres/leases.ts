import { setTimeout as delay } from "node:timers/promises";
import { messageOf, notFound, SaveError } from "../errors.ts";
import type { Logger } from "../logger.ts";
import type { Claim } from "../store/store.ts";
import type { Database } from "./database.ts";

const RENEWALS_PER_LEASE = 8;
const HANDOVER_POLL_MS = 50;

const leaseEnd = (parameter: string) =>
  `clock_timestamp() + ${parameter} * interval '1 millisecond'`;

// Nobody can renew while the database is down, so its restart gives every holder a fresh lease.
const IS_HELD = `(holder is not null and clock_timestamp() <
  greatest(lease_ends_at, pg_postmaster_start_time() + $2 * interval '1 millisecond'))`;

/** Someone has asked for the save, and nobody else may take it before they do. */
const IS_WANTED = "coalesce(wanted_until > clock_timestamp(), false)";

const WANT = `update ascent_saves set wanted_until = ${leaseEnd("$2")} where id = $1`;

const TAKE = `
  with taken as (
    update ascent_saves
    set fence = nextval('ascent_fences'), holder = $3, lease_ends_at = ${leaseEnd("$2")},
      wanted_until = null, written_sequence = 0
    where id = $1 and deleted_at is null and not ${IS_HELD} and ($4 or not ${IS_WANTED})
    returning fence
  )
  select (select fence from taken) from ascent_saves where id = $1 and deleted_at is null`;

const OURS = "unnest($1::text[], $2::bigint[]) as ours (id, fence)";

// A locked row is being written, which renews it, or taken, which the next renewal finds.
const RENEW = `
  with renewed as (
    update ascent_saves set lease_ends_at = ${leaseEnd("$3")}
    where id in (
      select id from ascent_saves join ${OURS} using (id, fence)
      for no key update of ascent_saves skip locked
    )
  )
  select fence, holder is null as is_lost from ${OURS} left join ascent_saves using (id, fence)
  where holder is null or ${IS_WANTED}`;

const RELEASE = `
  update ascent_saves as saves set holder = null, lease_ends_at = null
  from ${OURS} where saves.id = ours.id and saves.fence = ours.fence`;

/**
 * Opens a statement with `owned`: the save's id if the fence is still ours, else no row. The row
 * lock lasts until the statement commits, so a takeover comes wholly before it or wholly after.
 * A write that we gave up on can arrive late, and must not land on top of a newer one.
 */
const FENCED = `
  with owned as (
    update ascent_saves
    set lease_ends_at = ${leaseEnd("$4")}, written_sequence = coalesce($5, written_sequence),
      deleted_at = $6
    where id = $1 and fence = $2 and holder = $3 and deleted_at is null
      and written_sequence <= coalesce($5, written_sequence)
    returning id
  )`;

export type Lease = { readonly id: string; readonly fence: string; readonly claim: Claim };

export type FencedChange = {
  /** Further `with` queries, which act only on the rows of `owned`. Their values start at $7. */
  steps?: string;
  values?: unknown[];
  sequence?: number;
  deletedAt?: number;
};

export type LeaseParts = {
  database: Database;
  /** A connection of its own, so that no queue of writes can delay a renewal. */
  renewals: Database;
  leaseMs: number;
  asksForHandover: boolean;
  logger: Logger;
};

/**
 * The saves that this process holds. A lease only says when another process may take a save; the
 * fence alone decides who may write. So a lapsed lease that nobody took is simply renewed.
 */
export class Leases {
  readonly #parts: LeaseParts;
  readonly #held = new Set<Lease>();
  readonly #timer: NodeJS.Timeout;
  /** When the oldest renewal that has not succeeded was sent. */
  #unrenewedSince: number | undefined;
  #isRenewing = false;
  #hasFailed = false;

  constructor(parts: LeaseParts) {
    this.#parts = parts;
    this.#timer = setInterval(() => this.#tick(), parts.leaseMs / RENEWALS_PER_LEASE).unref();
  }

  async take(id: string, claim: Claim): Promise<Lease> {
    const { database, leaseMs, asksForHandover } = this.#parts;
    // Long enough for the lease of a holder that has just died to run out.
    const deadline = performance.now() + 2 * leaseMs;
    for (;;) {
      const values = [id, leaseMs, claim.holder, asksForHandover];
      const [save] = await database.run<{ fence: string | null }>(TAKE, values);
      if (!save) throw notFound(id);
      if (save.fence !== null) {
        const lease = { id, fence: save.fence, claim };
        this.#held.add(lease);
        return lease;
      }
      if (!asksForHandover || performance.now() > deadline) {
        throw new SaveError("held", `Save ${id} is open in a room.`);
      }
      await database.run(WANT, [id, leaseMs]);
      await delay(HANDOVER_POLL_MS);
    }
  }

  async holderOf(id: string): Promise<string | undefined> {
    if (this.#parts.asksForHandover) return undefined;
    const [save] = await this.#parts.database.run<{ holder: string }>(
      `select holder from ascent_saves where id = $1 and ${IS_HELD}`,
      [id, this.#parts.leaseMs],
    );
    return save?.holder;
  }

  /** Checks the fence and makes the change in one transaction. */
  async change(lease: Lease, { steps, values = [], sequence, deletedAt }: FencedChange) {
    const { database, leaseMs } = this.#parts;
    const { id, fence, claim } = lease;
    const text = `${FENCED}${steps ? `, ${steps}` : ""} select from owned`;
    const fencing = [id, fence, claim.holder, leaseMs, sequence, deletedAt];
    if (this.#held.has(lease) && (await database.run(text, [...fencing, ...values])).length > 0) {
      return;
    }
    throw new SaveError("ownership-lost", `Save ${id} is no longer held by this process.`);
  }

  /** Never rejects: a lease that cannot be given back runs out by itself. */
  async release(leases: readonly Lease[]): Promise<void> {
    const held = leases.filter((lease) => this.#held.delete(lease));
    if (held.length > 0) await this.#parts.database.run(RELEASE, columnsOf(held)).catch(() => {});
  }

  close(): Promise<void> {
    clearInterval(this.#timer);
    return this.release([...this.#held]);
  }

  #tick(): void {
    const now = performance.now();
    if (this.#held.size === 0) this.#unrenewedSince = undefined;
    else this.#unrenewedSince ??= now;
    // Half a lease: players hear of it before another process can take their game.
    if (now - (this.#unrenewedSince ?? now) >= this.#parts.leaseMs / 2) {
      for (const { claim } of this.#held) claim.onDoubt?.(true);
    }
    if (this.#held.size > 0 && !this.#isRenewing) void this.#renew([...this.#held]);
  }

  async #renew(leases: Lease[]): Promise<void> {
    const { renewals, leaseMs, logger } = this.#parts;
    this.#isRenewing = true;
    const news = await renewals
      .run<{ fence: string; is_lost: boolean }>(RENEW, [...columnsOf(leases), leaseMs])
      .catch((error) => {
        if (!this.#hasFailed)
          logger.error({ reason: messageOf(error) }, "Leases cannot be renewed");
      });
    this.#isRenewing = false;
    if (news && this.#hasFailed) logger.info({}, "Leases are renewed again");
    this.#hasFailed = !news;
    if (!news) return;

    this.#unrenewedSince = undefined;
    const fates = new Map(news.map(({ fence, is_lost }) => [fence, is_lost ? "lost" : "wanted"]));
    for (const lease of leases.filter((one) => this.#held.has(one))) {
      const fate = fates.get(lease.fence);
      if (fate === "lost") {
        this.#held.delete(lease);
        lease.claim.onLost();
        continue;
      }
      lease.claim.onDoubt?.(false);
      if (fate === "wanted") lease.claim.onWanted?.();
    }
  }
}

function columnsOf(leases: readonly Lease[]): string[][] {
  return [leases.map(({ id }) => id), leases.map(({ fence }) => fence)];
}
