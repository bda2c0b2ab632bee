// What a player in an arena can tell from the screen about where blows will land, and when.
import { DIFFICULTY_RULES, scaled } from "../../shared/content/difficulty.ts";
import {
  rushBox,
  stepsBetweenVolleys,
  straightShotsOf,
} from "../../shared/content/enemies/blows.ts";
import { ENEMIES } from "../../shared/content/enemies/index.ts";
import { MARK_POSE_STEPS, markBox, SHOTS, type ShotKind } from "../../shared/content/shots.ts";
import { boxAround } from "../../shared/movement/aim.ts";
import { type Body, isBodyIn } from "../../shared/movement/body.ts";
import { type Box, PIXEL, type Point, stepsIn } from "../../shared/movement/units.ts";
import { STEPS_PER_TICK } from "../../shared/protocol/messages.ts";
import { CreatureStance, FACING_LEFT, motionPose, stanceOf } from "../../shared/protocol/motion.ts";
import type { EnemyState, ShotState } from "../../shared/protocol/state/stage.ts";
import { pointOf, type Situation } from "./senses.ts";

/** From seeing something to acting on it, for a person who is paying attention. */
export const REACTION_STEPS = stepsIn(0.25);
const MARGIN = 3 * PIXEL;

/** A box that hurts between two steps of the bot's clock, and moves meanwhile. */
export interface Threat {
  box: Box;
  vx: number;
  vy: number;
  fromStep: number;
  toStep: number;
  /** It stands still after moving for this long. */
  movingSteps: number;
}

export function touchesThreat(
  { box, vx, vy, fromStep, toStep, movingSteps }: Threat,
  body: Body,
  step: number,
) {
  if (step < fromStep - STEPS_PER_TICK || step > toStep + 1) return false;
  const moved = Math.max(0, Math.min(movingSteps, step - fromStep));
  // It was seen up to a tick late, so it may be that much farther on.
  const [early, late] = [vx * moved, vx * Math.min(movingSteps, moved + STEPS_PER_TICK)];
  const left = box.left + Math.min(early, late) - MARGIN;
  const right = box.right + Math.max(early, late) + MARGIN;
  return isBodyIn(
    { left, right, top: box.top + vy * moved - MARGIN, bottom: box.bottom + vy * moved },
    body,
  );
}

function flightOf(kind: ShotKind, from: Point, radians: number, fromStep: number): Threat {
  const { speed, radius, lifeSteps } = SHOTS[kind];
  const [vx, vy] = [Math.cos(radians) * speed, Math.sin(radians) * speed];
  const box = boxAround(from.x, from.y, radius);
  return { box, vx, vy, fromStep, toStep: fromStep + lifeSteps, movingSteps: lifeSteps };
}

function threatOfShot(shot: ShotState, step: number): Threat {
  const kind = shot.kind as ShotKind;
  const { mark, lifeSteps } = SHOTS[kind];
  const pose = motionPose(shot.motion);
  if (!mark) return flightOf(kind, pointOf(shot), (pose * Math.PI) / 128, step);
  const toStep = step + pose * MARK_POSE_STEPS;
  const fromStep = toStep - lifeSteps - MARK_POSE_STEPS;
  return { box: markBox(pointOf(shot), mark), vx: 0, vy: 0, fromStep, toStep, movingSteps: 0 };
}

function threatsOfWindup(enemy: EnemyState, { world, level }: Situation, step: number): Threat[] {
  const kind = ENEMIES.get(enemy.kind);
  const move = kind?.moves[enemy.move];
  if (!kind || !move || !level.grid.arena) return [];
  const at = pointOf(enemy);
  const fromStep = step + scaled(move.windupSteps, DIFFICULTY_RULES[world.difficulty].windup);
  if (move.type === "rush" && kind.gait === "walk") {
    const facing = motionPose(enemy.motion) & FACING_LEFT ? -1 : 1;
    const room = Math.abs(level.grid.arena[facing < 0 ? "left" : "right"] - at.x) - kind.halfWidth;
    const movingSteps = Math.min(move.activeSteps, room / Math.max(1, move.speed));
    const box = rushBox(kind, move, at, facing);
    return [
      {
        box,
        vx: facing * move.speed,
        vy: 0,
        fromStep,
        toStep: fromStep + move.activeSteps,
        movingSteps,
      },
    ];
  }
  // Only a boss shows its aim.
  const shots = enemy.boss ? straightShotsOf(kind, move, at, pointOf({ motion: enemy.aim })) : [];
  return Array.from(
    { length: move.volleys },
    (_, volley) => fromStep + volley * stepsBetweenVolleys(move),
  ).flatMap((firedStep) =>
    shots.map(({ from, radians }) => flightOf(move.shot, from, radians, firedStep)),
  );
}

/** Notices each shot, mark and wind-up once, and lets the bot know of it a reaction time later. */
export class Lookout {
  private noticed: { threat: Threat; knownStep: number }[] = [];
  private seenShots = new WeakSet<ShotState>();
  private readonly seenMoves = new WeakMap<EnemyState, number>();

  threatsAt(situation: Situation, step: number): Threat[] {
    const { stage } = situation;
    if (stage.frozen) {
      // Every timing is off by the time that it thaws.
      this.noticed = [];
      this.seenShots = new WeakSet();
      return [];
    }
    const notice = (threat: Threat) =>
      this.noticed.push({ threat, knownStep: step + REACTION_STEPS });
    for (const shot of stage.shots.values()) {
      if (shot.owner || this.seenShots.has(shot)) continue;
      this.seenShots.add(shot);
      notice(threatOfShot(shot, step));
    }
    for (const enemy of stage.enemies.values()) {
      const move = stanceOf(motionPose(enemy.motion)) === CreatureStance.windup ? enemy.move : -1;
      if (move >= 0 && move !== this.seenMoves.get(enemy))
        threatsOfWindup(enemy, situation, step).forEach(notice);
      this.seenMoves.set(enemy, move);
    }
    this.noticed = this.noticed.filter(({ threat }) => threat.toStep >= step);
    return this.noticed.filter(({ knownStep }) => knownStep <= step).map(({ threat }) => threat);
  }
}
