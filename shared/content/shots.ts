import { PIXEL } from "../movement/units.ts";

export interface ShotFacts {
  /** Subpixels a step. */
  speed: number;
  radius: number;
  lifeSteps: number;
  gravity: number;
  flight: "straight" | "wavy" | "homing";
  passesWalls: boolean;
  petrifySteps: number;
}

const shot = (speed: number, radiusPixels: number, lifeSteps: number, more?: Partial<ShotFacts>) =>
  ({
    speed,
    radius: radiusPixels * PIXEL,
    lifeSteps,
    gravity: 0,
    flight: "straight",
    passesWalls: false,
    petrifySteps: 0,
    ...more,
  }) satisfies ShotFacts;

/** By the `kind` of a ShotState. Each is drawn with the sprite `shot-<kind>`. */
export const SHOTS = {
  arrow: shot(76, 3, 48),
  dagger: shot(100, 3, 26),
  feather: shot(48, 3, 70),
  rock: shot(44, 6, 150, { gravity: 2 }),
  laser: shot(130, 3, 36),
  gaze: shot(34, 6, 100, { petrifySteps: 70 }),
  lightning: shot(60, 4, 56, { passesWalls: true }),
  fireball: shot(42, 4, 90),
  poison: shot(40, 4, 120, { gravity: 2 }),
  shockwave: shot(44, 6, 70),
  Bird: shot(70, 3, 50),
  Bat: shot(60, 5, 60, { flight: "wavy" }),
  Spirit: shot(46, 3, 90, { flight: "homing", passesWalls: true }),
} as const;

export type ShotKind = keyof typeof SHOTS;
export const SHOT_KINDS = Object.keys(SHOTS) as [ShotKind, ...ShotKind[]];
