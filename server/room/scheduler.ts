import { STEP_MS } from "../../shared/movement/units.ts";
import { STEPS_PER_TICK } from "../../shared/protocol/messages.ts";

const TICK_MS = STEP_MS * STEPS_PER_TICK;
/** The order in which phases are filled, which keeps those in use far apart. */
const FILLING_ORDER = [0, 2, 1, 3];
const PHASES = FILLING_ORDER.length;
const PHASE_MS = TICK_MS / PHASES;
/**
 * A phase is filled to this before the next is used, because the first rooms after a sleep find the
 * processor's caches cold. It is about 3 ms of work.
 */
const ROOMS_PER_PHASE = 64;
/** After a longer stall the missed time is dropped, or catching up would cause the next one. */
const MAX_BACKLOG_MS = 5 * TICK_MS;

export interface Ticking {
  makeSteps(dueAtMs: number): void;
  publish(): void;
}

/**
 * One timer for every room. A room ticks 20 times a second, making three steps and publishing them:
 * nobody can see a step before that, so waking for each one would buy nothing.
 */
export class Scheduler {
  private readonly phases = Array.from({ length: PHASES }, () => new Set<Ticking>());
  private nextPhase = 0;
  private dueAtMs = 0;
  private timer: NodeJS.Timeout | undefined;

  /** `onTick` hears how long after its due time each room's tick began. */
  constructor(private readonly onTick?: (lateMs: number) => void) {}

  /** Returns the function that takes the room off again. */
  add(room: Ticking): () => void {
    const inOrder = FILLING_ORDER.map((index) => this.phases[index] as Set<Ticking>);
    const phase =
      inOrder.find(({ size }) => size < ROOMS_PER_PHASE) ??
      inOrder.reduce((least, next) => (next.size < least.size ? next : least));
    phase.add(room);
    if (!this.timer) {
      this.nextPhase = this.phases.indexOf(phase);
      this.dueAtMs = performance.now() + PHASE_MS;
      this.timer = setTimeout(this.runPhase, PHASE_MS);
    }
    return () => phase.delete(room);
  }

  private readonly runPhase = (): void => {
    const rooms = this.phases[this.nextPhase] ?? [];
    for (const room of rooms) {
      this.onTick?.(Math.max(0, performance.now() - this.dueAtMs));
      room.makeSteps(this.dueAtMs);
    }
    // Apart, so that no room's steps wait for another's captures and socket writes.
    for (const room of rooms) room.publish();
    this.planNextPhase();
  };

  private planNextPhase(): void {
    this.timer = undefined;
    const nowMs = performance.now();
    for (let passed = 0; passed < PHASES && !this.timer; passed++) {
      this.nextPhase = (this.nextPhase + 1) % PHASES;
      this.dueAtMs = Math.max(this.dueAtMs + PHASE_MS, nowMs - MAX_BACKLOG_MS);
      if (this.phases[this.nextPhase]?.size === 0) continue;
      this.timer = setTimeout(this.runPhase, Math.max(0, Math.ceil(this.dueAtMs - nowMs)));
    }
  }
}
