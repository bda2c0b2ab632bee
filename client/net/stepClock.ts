import { STEP_MS } from "../../shared/movement/units.ts";

/** Drift is taken up by running this much fast or slow, which nobody sees. */
const SLEW = 0.04;
const SNAP_STEPS = 10;

/** Turns local time into room steps, from recent observations of which step a moment was. */
export class StepClock {
  private readonly samples: number[] = [];
  private target = 0;
  private offset = 0;
  private readAtMs = 0;

  /** It follows the `quantile` of the last `window` observations. */
  constructor(
    private readonly window: number,
    private readonly quantile: number,
  ) {}

  /** A first guess, which the first observation replaces. */
  guess(step: number, atMs: number): void {
    this.target = step - atMs / STEP_MS;
    this.offset = this.target;
  }

  observe(step: number, atMs: number): void {
    if (this.samples.push(step - atMs / STEP_MS) > this.window) this.samples.shift();
    const sorted = this.samples.toSorted((a, b) => a - b);
    this.target = sorted[Math.floor(this.quantile * (sorted.length - 1))] ?? this.target;
    if (this.samples.length === 1) this.offset = this.target;
  }

  read(nowMs: number): number {
    const error = this.target - this.offset;
    const limit = (Math.max(0, nowMs - this.readAtMs) / STEP_MS) * SLEW;
    this.offset += Math.abs(error) > SNAP_STEPS ? error : Math.max(-limit, Math.min(limit, error));
    this.readAtMs = nowMs;
    return nowMs / STEP_MS + this.offset;
  }
}
