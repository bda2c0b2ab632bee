import { distanceBetween, type Point, TILE } from "../../shared/movement/units.ts";
import { motionX, motionY } from "../../shared/protocol/motion.ts";

const HOLD_MS = { hit: 45, kill: 80, hurt: 90 };
/** Under steady blows the picture still moves nearly all of the time. */
const REST_MS = 280;
/** A blow that lands farther off is an arrow's or a friend's, and is not felt in the arm. */
const FELT_WITHIN = 4 * TILE;

export interface Fight {
  body: Point;
  health: number;
  /** Changes with each attack of the player's own. */
  attack: number;
  enemies: Iterable<{ health: number; motion: number }>;
}

/** Holds the picture for an instant when a blow lands. The game and its input run on unseen. */
export class HitStop {
  private readonly healths = new WeakMap<object, number>();
  private health = 0;
  private attack: number | undefined;
  private attackedAtMs = Number.NEGATIVE_INFINITY;
  private untilMs = Number.NEGATIVE_INFINITY;

  isHolding(nowMs: number): boolean {
    return nowMs < this.untilMs;
  }

  /** Call after drawing a frame, so that the picture held is the one with the flash. */
  watch({ body, health, attack, enemies }: Fight, nowMs: number): void {
    if (attack !== (this.attack ?? attack)) this.attackedAtMs = nowMs;
    let holdMs = health < this.health ? HOLD_MS.hurt : 0;
    this.attack = attack;
    this.health = health;
    for (const enemy of enemies) {
      const isHit = enemy.health < (this.healths.get(enemy) ?? 0);
      this.healths.set(enemy, enemy.health);
      if (!isHit || nowMs - this.attackedAtMs > REST_MS) continue;
      const at = { x: motionX(enemy.motion), y: motionY(enemy.motion) };
      if (distanceBetween(body, at) > FELT_WITHIN) continue;
      holdMs = Math.max(holdMs, enemy.health === 0 ? HOLD_MS.kill : HOLD_MS.hit);
    }
    if (holdMs > 0 && nowMs - this.untilMs >= REST_MS) this.untilMs = nowMs + holdMs;
  }
}
