import { type Body, Mode } from "../movement/body.ts";
import { PIXEL } from "../movement/units.ts";

// Place and pose travel as one 32-bit field, because the encoder's cost is per field:
// 12 bits of x and of y in pixels, then 8 bits of pose. So a level is under 256 tiles each way.
export const MAX_LEVEL_TILES = 250;

export const packMotion = (x: number, y: number, pose: number): number =>
  ((x / PIXEL) << 20) | (((y / PIXEL) & 0xfff) << 8) | pose;

export const motionX = (motion: number): number => (motion >>> 20) * PIXEL;
export const motionY = (motion: number): number => ((motion >>> 8) & 0xfff) * PIXEL;
export const motionPose = (motion: number): number => motion & 0xff;

/** Added to the pose of a hero, enemy or NPC. A shot's pose is its heading, in 256ths of a turn. */
export const FACING_LEFT = 0x80;
export const stanceOf = (pose: number): number => pose & ~FACING_LEFT;

export const HeroStance = {
  idle: 0,
  run: 1,
  jump: 2,
  fall: 3,
  climb: 4,
  crouch: 5,
  slide: 6,
  dash: 7,
  hurt: 8,
  dead: 9,
} as const;

/** A boss is `open` in the pause after a move, when it takes full damage. */
export const CreatureStance = { idle: 0, move: 1, windup: 2, attack: 3, hurt: 4, open: 5 } as const;

export const poseOf = (stance: number, facing: number): number =>
  facing < 0 ? stance | FACING_LEFT : stance;

export function heroStanceOf(body: Body): number {
  if (body.stunSteps > 0) return HeroStance.hurt;
  if (body.mode === Mode.ladder) return HeroStance.climb;
  if (body.mode === Mode.dash) return HeroStance.dash;
  if (body.mode === Mode.slide) return HeroStance.slide;
  if (body.crouched) return HeroStance.crouch;
  if (body.mode === Mode.air) return body.vy < 0 ? HeroStance.jump : HeroStance.fall;
  return body.vx === 0 ? HeroStance.idle : HeroStance.run;
}
