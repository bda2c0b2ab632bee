import { ANNOUNCE_MS } from "../moment.ts";
import { FLASH_MS } from "./marks.ts";

/** Under three flashes a second, and a number has faded before its lane is used again. */
const REST_MS = 340;
const LANES = [0, -24, 24];

/** Paces what a creature shows of the blows it takes, so that it stays readable under steady fire. */
export class Blows {
  private flashedAtMs = Number.NEGATIVE_INFINITY;
  private shownAtMs = Number.NEGATIVE_INFINITY;
  private unshownDamage = 0;
  private lane = 0;

  take(damage: number, timeMs: number): void {
    this.unshownDamage += damage;
    if (timeMs - this.flashedAtMs >= REST_MS) this.flashedAtMs = timeMs;
  }

  isFlashing(timeMs: number): boolean {
    return timeMs - this.flashedAtMs < FLASH_MS;
  }

  /** The sum of the blows since the last number, once it is due. A killing blow cannot wait. */
  nextNumber(timeMs: number, isDead: boolean): { damage: number; offsetX: number } | undefined {
    const damage = this.unshownDamage;
    const sinceMs = timeMs - this.shownAtMs;
    if (damage === 0 || (sinceMs < REST_MS && !isDead)) return undefined;
    this.unshownDamage = 0;
    this.shownAtMs = timeMs;
    this.lane = sinceMs < ANNOUNCE_MS ? (this.lane + 1) % LANES.length : 0;
    return { damage, offsetX: LANES[this.lane] ?? 0 };
  }
}
