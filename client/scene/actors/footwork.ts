import type { Point } from "../../../shared/movement/units.ts";
import { HeroStance } from "../../../shared/protocol/motion.ts";
import { easing } from "../camera.ts";
import { Colour } from "../colours.ts";
import { every, type Moment, soundAt } from "../moment.ts";

const { jump, fall, run, dash, slide, climb, hurt } = HeroStance;

const isAirborne = (stance: number): boolean =>
  stance === jump || stance === fall || stance === dash || stance === hurt;

/** The dust, sounds, squash and stretch of a hero's movement. */
export class Footwork {
  /** Above 0 the hero is drawn taller and thinner, below 0 squatter. */
  stretch = 0;
  /** Drives the ladder animation, which runs only while the hero moves. */
  climbedMs = 0;
  private stance: number | undefined;
  private lastY = 0;
  private fallSpeed = 0;

  constructor(private readonly loudness: number) {}

  update(moment: Moment, feet: Point, stance: number, facing: number, leaps: boolean): void {
    const { particles, deltaMs } = moment;
    const { x, y } = feet;
    const before = this.stance ?? stance;
    const sound = (name: Parameters<typeof soundAt>[1]) =>
      soundAt(moment, name, feet, this.loudness);
    this.stretch *= 1 - easing(deltaMs, 80);

    if (leaps || (stance === jump && before !== jump && before !== hurt)) {
      this.leap(moment, feet, isAirborne(before));
      sound(isAirborne(before) ? "airJump" : "jump");
    } else if (
      before === fall &&
      !isAirborne(stance) &&
      stance !== climb &&
      this.fallSpeed > 0.06
    ) {
      this.stretch = -Math.min(0.32, this.fallSpeed * 0.9);
      for (const vx of [-70, -30, 30, 70]) particles.dust(x + vx / 14, y, vx * this.fallSpeed * 3);
      sound("land");
    } else if (stance !== before && (stance === dash || stance === slide)) {
      this.stretch = -0.22;
      sound(stance === dash ? "dash" : "slide");
    }

    if (stance === run && every(moment, 230)) {
      particles.dust(x - facing * 4, y, -facing * 14);
      sound("step");
    }
    if (stance === slide && every(moment, 40)) particles.dust(x - facing * 3, y, -facing * 30);
    if (stance === climb && y !== this.lastY) {
      this.climbedMs += deltaMs;
      if (every(moment, 240)) sound("climb");
    }
    if (stance === fall && deltaMs > 0) this.fallSpeed = (y - this.lastY) / deltaMs;
    this.stance = stance;
    this.lastY = y;
  }

  private leap({ particles }: Moment, { x, y }: Point, fromTheAir: boolean): void {
    this.stretch = 0.26;
    if (fromTheAir) particles.add("ring", x, y, Colour.white, 240, { scaleX: 0.6, scaleY: 0.2 });
    else for (const vx of [-36, 36]) particles.dust(x, y + 3, vx);
  }
}
