import type { EffectName } from "../../art/effects.ts";
import { Colour } from "../colours.ts";
import { type Painter, Plane } from "./painter.ts";
import type { Stamp } from "./textures.ts";

const MAX_PARTICLES = 400;

/** Speeds are pixels a second. */
const AT_REST = {
  plane: Plane.effects as number,
  vx: 0,
  vy: 0,
  gravity: 0,
  /** The share of its speed that it loses in a second. */
  drag: 0,
  opacity: 1,
  /** The last share of its life, over which it fades. */
  fading: 0,
  scaleX: 1,
  scaleY: 1,
  /** Drawn as a flat shape of its colour. */
  flat: false,
};
export type Motion = Partial<typeof AT_REST>;

type Particle = typeof AT_REST & {
  look: EffectName | Stamp;
  x: number;
  y: number;
  colour: number;
  lifeMs: number;
  ageMs: number;
};

export const between = (low: number, high: number): number => low + Math.random() * (high - low);

/** Whatever is drawn for a moment and then forgotten. An effect plays its frames once. */
export class Particles {
  private readonly pool: Particle[] = [];
  private live = 0;

  add(
    look: Particle["look"],
    x: number,
    y: number,
    colour: number,
    lifeMs: number,
    motion?: Motion,
  ) {
    if (this.live === MAX_PARTICLES) return;
    const particle = this.pool[this.live] ?? ({} as Particle);
    this.pool[this.live++] = Object.assign(particle, AT_REST, motion);
    particle.look = look;
    particle.x = x;
    particle.y = y;
    particle.colour = colour;
    particle.lifeMs = lifeMs;
    particle.ageMs = 0;
  }

  /** Throws `count` particles out in all directions, at up to `speed`. */
  burst(look: EffectName, x: number, y: number, colour: number, count: number, speed: number) {
    const falls = look === "chip";
    for (let index = 0; index < count; index++) {
      const angle = ((index + Math.random()) / count) * 2 * Math.PI;
      const pace = speed * between(0.4, 1);
      this.add(look, x, y, colour, between(280, 560), {
        vx: Math.cos(angle) * pace,
        vy: Math.sin(angle) * pace - (falls ? speed * 0.6 : 8),
        gravity: falls ? 420 : 0,
        drag: falls ? 1 : 4,
      });
    }
  }

  dust(x: number, y: number, vx: number): void {
    const motion = { vx, vy: between(-16, -4), drag: 5, opacity: 0.7 };
    this.add("puff", x, y - 2, Colour.dust, between(240, 360), motion);
  }

  draw(painter: Painter, deltaMs: number): void {
    const seconds = deltaMs / 1000;
    let kept = 0;
    for (let index = 0; index < this.live; index++) {
      const particle = this.pool[index] as Particle;
      const progress = particle.ageMs / particle.lifeMs;
      if (progress >= 1) continue;
      this.pool[index] = this.pool[kept] as Particle;
      this.pool[kept++] = particle;

      const { look, plane, x, y, colour, fading } = particle;
      const stamp = typeof look === "string" ? painter.atlas.effect(look, progress) : look;
      const image = particle.flat
        ? painter.silhouette(plane, stamp, x, y, colour)
        : painter.draw(plane, stamp, x, y).setTint(colour);
      image
        .setScale(particle.scaleX, particle.scaleY)
        .setAlpha(particle.opacity * Math.min(1, (1 - progress) / fading));

      const keptSpeed = 1 - particle.drag * seconds;
      particle.vx *= keptSpeed;
      particle.vy = particle.vy * keptSpeed + particle.gravity * seconds;
      particle.x += particle.vx * seconds;
      particle.y += particle.vy * seconds;
      particle.ageMs += deltaMs;
    }
    this.live = kept;
  }
}
