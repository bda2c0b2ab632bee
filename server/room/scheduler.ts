import { STEP_MS } from "../../shared/movement/units.ts";
import { STEPS_PER_PATCH } from "../../shared/protocol/messages.ts";

const TICK_MS = STEP_MS * STEPS_PER_PATCH;
/** Enough that one phase is short, and few enough that the process sleeps in long stretches. */
const PHASES = 5;
const PHASE_MS = TICK_MS / PHASES;
/** After a longer stall the missed time is dropped, or catching up would cause the next one. */
const MAX_BACKLOG_MS = 5 * TICK_MS;

export interface Ticking {
  tick(dueAtMs: number): void;
}

/**
 * One timer for every room. A room ticks 20 times a second, making three steps and then a patch:
 * nobody can see a step before its patch, so waking for each one would buy nothing.
 */
export class Scheduler {
  private readonly phases = Array.from({ length: PHASES }, () => new Set<Ticking>());
  private nextPhase = 0;
  private dueAtMs = 0;
  private timer: NodeJS.Timeout | undefined;

  /** `onTick` hears how long after its due time each room's tick began. */
  constructor(private readonly onTick: (lateMs: number) => void = () => {}) {}

  /** Returns the function that takes the room off again. */
  add(room: Ticking): () => void {
    const phase = this.phases.reduce((least, next) => (next.size < least.size ? next : least));
    phase.add(room);
    if (!this.timer) {
      this.dueAtMs = performance.now() + PHASE_MS;
      this.timer = setTimeout(this.runPhase, PHASE_MS);
    }
    return () => phase.delete(room);
  }

  private readonly runPhase = (): void => {
    for (const room of this.phases[this.nextPhase] ?? []) {
      this.onTick(Math.max(0, performance.now() - this.dueAtMs));
      room.tick(this.dueAtMs);
    }
    this.nextPhase = (this.nextPhase + 1) % PHASES;
    const nowMs = performance.now();
    this.dueAtMs = Math.max(this.dueAtMs + PHASE_MS, nowMs - MAX_BACKLOG_MS);
    const idle = this.phases.every((phase) => phase.size === 0);
    const waitMs = Math.max(0, Math.ceil(this.dueAtMs - nowMs));
    this.timer = idle ? undefined : setTimeout(this.runPhase, waitMs);
  };
}
