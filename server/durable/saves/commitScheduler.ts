/** What the scheduler needs of a save with something to write. */
export interface Committer {
  /** When it next wants a turn, on the clock of `performance.now()`. Infinity if it does not. */
  dueAt(): number;
  /** Makes one write. Never rejects. */
  takeTurn(): Promise<void>;
  /** Brings the status up to date. Returns false when there is nothing left to watch. */
  review(now: number): boolean;
}

/** Saves that fall due in the same interval are captured together, on warm caches. */
const REVIEW_INTERVAL_MS = 50;
/** Captures and encoding give the event loop back after this long. */
const SLICE_MS = 1;
/** On a slow disk the rest wait uncaptured, so their changes coalesce and reads still get through. */
const MAX_WRITES_IN_FLIGHT = 32;

/** One timer and one queue for the writes of every open save. */
export class CommitScheduler {
  /** Each with the time until which it is only waiting, and needs no review. */
  readonly #watched = new Map<Committer, number>();
  readonly #ready = new Set<Committer>();
  #writesInFlight = 0;
  #timer: NodeJS.Timeout | undefined;
  #isPumpPlanned = false;

  /** Looks after a save until its `review` returns false. */
  watch(committer: Committer): void {
    this.#watched.set(committer, 0);
    this.#timer ??= setInterval(() => this.#review(), REVIEW_INTERVAL_MS);
    this.#offer(committer, performance.now());
  }

  #review(): void {
    const now = performance.now();
    this.#watched.forEach((waitsUntil, committer) => {
      if (now < waitsUntil) return;
      if (committer.review(now)) {
        const dueAt = committer.dueAt();
        this.#watched.set(committer, dueAt === Infinity ? 0 : dueAt);
        this.#offer(committer, now);
      } else this.#watched.delete(committer);
    });
    if (this.#watched.size === 0) {
      clearInterval(this.#timer);
      this.#timer = undefined;
    }
  }

  #offer(committer: Committer, now: number): void {
    if (committer.dueAt() <= now) this.#ready.add(committer);
    this.#planPump();
  }

  /** Never pumps at once: a caller may be in the middle of a step, which must not be captured. */
  #planPump(): void {
    if (this.#isPumpPlanned || this.#ready.size === 0) return;
    if (this.#writesInFlight >= MAX_WRITES_IN_FLIGHT) return;
    this.#isPumpPlanned = true;
    setImmediate(() => this.#pump());
  }

  #pump(): void {
    const startedAt = performance.now();
    for (const committer of this.#ready) {
      const now = performance.now();
      if (now - startedAt > SLICE_MS || this.#writesInFlight >= MAX_WRITES_IN_FLIGHT) break;
      this.#ready.delete(committer);
      if (committer.dueAt() > now) continue;
      this.#writesInFlight++;
      void committer.takeTurn().then(() => {
        this.#writesInFlight--;
        this.#offer(committer, performance.now());
      });
    }
    this.#isPumpPlanned = false;
    this.#planPump();
  }
}
