import { setTimeout as delay } from "node:timers/promises";
import { KeyedQueue } from "../concurrency.ts";
import { notFound, SaveError } from "../errors.ts";
import type { Claim } from "../store/store.ts";
import type { Database } from "./database.ts";
import { byId, FENCE_ARRAYS, FENCE_NAMES, type Fence, fenceColumns } from "./fences.ts";
import { type Beat, type Heartbeat, RECONNECT_SHARE } from "./heartbeat.ts";

const TAKE_POLL_MS = 50;
const LEASE = "($2::float8 * interval '1 millisecond')";

// A holder is `dead` if this very server saw its connection close, and it has not come back.
// One with no process is a node of layout 1.
const HOLDER_STATE = `case
  when holder is null then 'none'
  when process is null then case when lease_ends_at > clock_timestamp() then 'alive' else 'silent' end
  else coalesce((
    select case
      when renewed_at > clock_timestamp() - ${LEASE} * ${RECONNECT_SHARE} then 'alive'
      when database_started_at = pg_postmaster_start_time()
        and pg_try_advisory_xact_lock_shared(processes.id) then 'dead'
      when renewed_at > clock_timestamp() - ${LEASE} then 'alive'
      else 'silent'
    end
    from ascent_processes as processes where processes.id = process
  ), 'silent')
end`;

const HOLDER = `select holder from ascent_saves where id = $1 and ${HOLDER_STATE} = 'alive'`;
const HOLDER_IN_LAYOUT_1 = `
  select holder from ascent_saves where id = $1 and lease_ends_at > clock_timestamp()`;

/** Someone has asked for the save, and nobody else may take it before they do. */
const IS_WANTED = "coalesce(wanted_until > clock_timestamp(), false)";

const WANT = `update ascent_saves set wanted_until = clock_timestamp() + ${LEASE} where id = $1`;

// The fence is compared because after waiting for a rival, the statement cannot see the rival's lease.
const TAKE = `
  with seen as materialized (
    select fence, ${HOLDER_STATE} as state from ascent_saves where id = $1 and deleted_at is null
  ),
  taken as (
    update ascent_saves as saves
    set fence = nextval('ascent_fences'), turn = 0, process = $3, holder = $4,
      lease_ends_at = 'infinity', wanted_until = null
    from seen
    where id = $1 and saves.fence = seen.fence and state = any($5) and deleted_at is null
      and ($6 or not ${IS_WANTED})
    returning saves.fence
  )
  select state, (select fence from taken) from seen`;

const RELEASE = `
  update ascent_saves as saves set holder = null, lease_ends_at = null
  from unnest(${FENCE_ARRAYS}) as batch (${FENCE_NAMES})
  where saves.id = batch.id and (saves.process, saves.fence) = (batch.process, batch.fence)`;

const HELD = "select id, fence from ascent_saves where process = $1 and holder is not null";

type Attempt = { state: "none" | "alive" | "silent" | "dead"; fence: string | null };

export type Lease = Fence & { readonly claim: Claim };

export type LeaseOptions = { leaseMs: number; asksForHandover: boolean; layout: number };

/**
 * The saves that this process holds. The lease only says when another process may take a save; the
 * fence alone decides who may write. So a lapsed lease costs only the saves that were taken.
 */
export class Leases {
  readonly #database: Database;
  readonly #heartbeat: Heartbeat;
  readonly #options: LeaseOptions;
  /** By fence. */
  readonly #held = new Map<string, Lease>();
  /** An audit must not see a save that is ours in the table and not yet in `#held`. */
  readonly #takings = new KeyedQueue();
  #auditDueAt = 0;
  #isAuditing = false;
  #isInDoubt = false;

  constructor(database: Database, heartbeat: Heartbeat, options: LeaseOptions) {
    this.#database = database;
    this.#heartbeat = heartbeat;
    this.#options = options;
  }

  start(): Promise<void> {
    return this.#heartbeat.start({
      onBeat: (beat) => this.#hear(beat),
      onDoubt: () => this.#setDoubt(true),
    });
  }

  async take(id: string, claim: Claim): Promise<Lease> {
    const { leaseMs, asksForHandover } = this.#options;
    // Long enough for the lease of a holder that has just fallen silent to run out.
    const deadline = performance.now() + 2 * leaseMs;
    for (;;) {
      const outcome = await this.#takings.run(id, () => this.#tryToTake(id, claim));
      if (typeof outcome === "object") return outcome;
      const isWorthWaiting = asksForHandover || outcome === "silent" || outcome === "dead";
      if (!isWorthWaiting || performance.now() > deadline) {
        throw new SaveError("held", `Save ${id} is open in a room.`);
      }
      if (asksForHandover) await this.#database.run(WANT, [id, leaseMs]);
      await delay(TAKE_POLL_MS);
    }
  }

  holds(lease: Lease): boolean {
    return this.#held.has(lease.fence);
  }

  async holderOf(id: string): Promise<string | undefined> {
    const { asksForHandover, layout, leaseMs } = this.#options;
    if (asksForHandover) return undefined;
    const [save] = await (layout === 1
      ? this.#database.run<{ holder: string }>(HOLDER_IN_LAYOUT_1, [id])
      : this.#database.run<{ holder: string }>(HOLDER, [id, leaseMs]));
    return save?.holder;
  }

  /** Never rejects: a save that cannot be given back now is found by the next audit. */
  async release(fences: readonly Fence[]): Promise<void> {
    for (const { fence } of fences) this.#held.delete(fence);
    if (fences.length === 0) return;
    await this.#database.run(RELEASE, fenceColumns(fences.toSorted(byId))).catch(() => {
      this.#auditDueAt = 0;
    });
  }

  releaseAll(): Promise<void> {
    return this.release([...this.#held.values()]);
  }

  async #tryToTake(id: string, claim: Claim): Promise<Lease | Attempt["state"]> {
    const { leaseMs, asksForHandover } = this.#options;
    const { processId } = this.#heartbeat;
    const { silent, dead } = this.#heartbeat.mayTakeFrom();
    const states = ["none", ...(silent ? ["silent"] : []), ...(dead ? ["dead"] : [])];
    const values = [id, leaseMs, processId, claim.holder, states, asksForHandover];
    const [attempt] = await this.#database.run<Attempt>(TAKE, values);
    if (!attempt) throw notFound(id);
    if (attempt.fence === null) return attempt.state;
    const lease = { id, processId, fence: attempt.fence, turn: 0, claim };
    this.#held.set(lease.fence, lease);
    return lease;
  }

  #hear({ wanted, wasLate, wasCutOff }: Beat): void {
    for (const fence of wanted) this.#held.get(fence)?.claim.onWanted?.();
    // A promoted replica may lack our last commits, and those after a gap could never be read.
    if (wasCutOff) for (const { claim } of this.#held.values()) claim.onRecordNeeded?.();
    if (wasLate || wasCutOff || this.#isInDoubt) this.#auditDueAt = 0;
    if (this.#isAuditing || performance.now() < this.#auditDueAt) return;

    this.#auditDueAt = performance.now() + this.#options.leaseMs;
    this.#isAuditing = true;
    this.#audit()
      .catch(() => {
        this.#auditDueAt = 0;
      })
      .finally(() => {
        this.#isAuditing = false;
      });
  }

  /** Finds the saves that we have lost, and those that the table calls ours although no room has them. */
  async #audit(): Promise<void> {
    const { processId } = this.#heartbeat;
    const unconfirmed = new Map(this.#held);
    const rows = await this.#database.run<{ id: string; fence: string }>(HELD, [processId]);
    for (const { fence } of rows) unconfirmed.delete(fence);
    for (const { fence, claim } of unconfirmed.values()) {
      if (this.#held.delete(fence)) claim.onLost?.();
    }
    this.#setDoubt(false);

    await this.#takings.drained();
    const strays = rows.filter(({ fence }) => !this.#held.has(fence));
    await this.release(strays.map((stray) => ({ ...stray, processId, turn: 0 })));
  }

  #setDoubt(isInDoubt: boolean): void {
    if (!isInDoubt && !this.#isInDoubt) return;
    this.#isInDoubt = isInDoubt;
    for (const { claim } of this.#held.values()) claim.onDoubt?.(isInDoubt);
  }
}
