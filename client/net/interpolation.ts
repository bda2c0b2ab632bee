import { type Point, TILE } from "../../shared/movement/units.ts";
import { STEPS_PER_TICK } from "../../shared/protocol/messages.ts";
import { motionPose, motionX, motionY } from "../../shared/protocol/motion.ts";
import type { StageState } from "../../shared/protocol/state/stage.ts";
import { forEachMover } from "./stateFollower.ts";
import { StepClock } from "./stepClock.ts";

const KEPT_SAMPLES = 12;
/** A longer move in one tick is a respawn or a door, and is not drawn as a glide. */
const MAX_GLIDE = 6 * TILE;

export interface Moving {
  motion: number;
}

export interface Placement extends Point {
  pose: number;
}

interface Sample {
  step: number;
  motion: number;
}

/** Draws everyone else just far enough in the past that the next tick has always arrived. */
export class Interpolation {
  /** The room step on screen. */
  step = 0;
  // Following the slowest recent tick makes the delay grow with jitter and shrink without it.
  private readonly clock = new StepClock(40, 0.05);
  private readonly tracks = new WeakMap<Moving, Sample[]>();

  observe(step: number, stage: StageState | undefined, nowMs: number): void {
    this.clock.observe(step - STEPS_PER_TICK, nowMs);
    if (!stage) return;
    forEachMover(stage, (entity) => {
      const track = this.tracks.get(entity);
      if (track && track.push({ step, motion: entity.motion }) > KEPT_SAMPLES) track.shift();
    });
  }

  advance(nowMs: number): void {
    this.step = this.clock.read(nowMs);
  }

  /** Tracking starts with the first call, so a bot that draws nothing pays nothing. */
  placeOf(entity: Moving, latestStep: number): Placement {
    const track = this.tracks.get(entity) ?? [{ step: latestStep, motion: entity.motion }];
    this.tracks.set(entity, track);
    const index = track.findLastIndex((sample) => sample.step <= this.step);
    const from = track[Math.max(0, index)] as Sample;
    const to = track[index + 1] ?? from;
    const x = motionX(from.motion);
    const y = motionY(from.motion);
    const dx = motionX(to.motion) - x;
    const dy = motionY(to.motion) - y;
    const glides = to !== from && Math.abs(dx) + Math.abs(dy) <= MAX_GLIDE;
    const fraction = glides ? (this.step - from.step) / (to.step - from.step) : 0;
    return { x: x + dx * fraction, y: y + dy * fraction, pose: motionPose(to.motion) };
  }
}
