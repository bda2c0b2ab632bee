/** A token bucket that may be overdrawn, so that a cost larger than the bucket is still paid in full. */
export class Allowance {
  private left: number;
  private refilledAtMs = performance.now();

  constructor(
    private readonly atOnce: number,
    private readonly perSecond: number,
  ) {
    this.left = atOnce;
  }

  /** How long until something is left again. */
  get waitMs(): number {
    const nowMs = performance.now();
    const earned = ((nowMs - this.refilledAtMs) / 1000) * this.perSecond;
    this.left = Math.min(this.atOnce, this.left + earned);
    this.refilledAtMs = nowMs;
    return this.left >= 0 ? 0 : (-this.left / this.perSecond) * 1000;
  }

  /** Returns how long the debts before this one take to pay. */
  overdraw(cost: number): number {
    const { waitMs } = this;
    this.left -= cost;
    return waitMs;
  }
}

/** Takes the cost from each allowance, or from none if one is used up. Undefined is no limit. */
export function spend(cost: number, ...allowances: (Allowance | undefined)[]): boolean {
  if (allowances.some((allowance) => allowance?.waitMs)) return false;
  for (const allowance of allowances) allowance?.overdraw(cost);
  return true;
}
