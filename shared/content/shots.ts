import { type Box, PIXEL, type Point, TILE } from "../movement/units.ts";

export interface ShotFacts {
  /** Subpixels a step. */
  speed: number;
  radius: number;
  lifeSteps: number;
  gravity: number;
  flight: "straight" | "wavy" | "homing";
  passesWalls: boolean;
  petrifySteps: number;
  /** A mark stays where it is put, placed by its foot. It hurts for `lifeSteps`, after its warning. */
  mark: { halfWidth: number; height: number; warningSteps: number } | undefined;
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
    mark: undefined,
    ...more,
  }) satisfies ShotFacts;

/** A mark's pose is the steps that it has left, in units of this many, rounded up. */
export const MARK_POSE_STEPS = 6;

const mark = (
  wideTiles: number,
  highTiles: number,
  warningSteps: number,
  more?: Partial<ShotFacts>,
) =>
  shot(0, 0, MARK_POSE_STEPS, {
    mark: { halfWidth: (wideTiles * TILE) / 2, height: highTiles * TILE, warningSteps },
    ...more,
  });

export const markBox = ({ x, y }: Point, size: { halfWidth: number; height: number }): Box => ({
  left: x - size.halfWidth,
  right: x + size.halfWidth,
  top: y - size.height,
  bottom: y,
});

/** By the `kind` of a ShotState. Each but a mark is drawn with the sprite `shot-<kind>`. */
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
  thunderbolt: mark(1.5, 9, 54),
  arrowRain: mark(1.5, 7, 54),
  boulder: mark(3, 2.5, 60),
  geyser: mark(2, 4.5, 54, { lifeSteps: 24 }),
  spears: mark(1.5, 2, 48, { lifeSteps: 12 }),
  venom: mark(2.5, 0.75, 54, { lifeSteps: 120 }),
  stare: mark(4, 3, 66, { petrifySteps: 50 }),
  beam: mark(24, 0.75, 60),
  Bird: shot(70, 3, 50),
  Bat: shot(60, 5, 60, { flight: "wavy" }),
  Spirit: shot(46, 3, 90, { flight: "homing", passesWalls: true }),
} as const;

export type ShotKind = keyof typeof SHOTS;
export const SHOT_KINDS = Object.keys(SHOTS) as [ShotKind, ...ShotKind[]];
