// Where a move's blows go. The rules strike by this, the page marks it, and the bots dodge it.
import { type Box, PIXEL, type Point } from "../../movement/units.ts";
import type { CreatureKind, Move } from "./creatureKind.ts";

/** Above a crouching hero, so that a level shot can be ducked. */
const AIM_HEIGHT = 17 * PIXEL;
const FAN_RADIANS = 0.3;
const WAVE_HEIGHT = 7 * PIXEL;

export const mouthOf = (kind: CreatureKind, { x, y }: Point): Point => ({
  x,
  y: y - ((kind.height * 3) >> 2),
});

/** Each shot's place in its volley, counted from the middle. */
export const offsetsOf = ({ count }: Move): number[] =>
  Array.from({ length: count }, (_, index) => index - (count - 1) / 2);

export const stepsBetweenVolleys = (move: Move): number =>
  Math.ceil(move.activeSteps / move.volleys);

/** The shots of one volley that fly straight from the creature. Other patterns have none. */
export function straightShotsOf(kind: CreatureKind, move: Move, at: Point, aim: Point) {
  if (move.type !== "shoot") return [];
  if (move.pattern === "around") {
    return [0, Math.PI].map((radians) => ({ from: { x: at.x, y: at.y - WAVE_HEIGHT }, radians }));
  }
  if (move.pattern !== "aimed") return [];
  const from = mouthOf(kind, at);
  const heading = Math.atan2(aim.y - AIM_HEIGHT - from.y, aim.x - from.x);
  return offsetsOf(move).map((offset) => ({ from, radians: heading + offset * FAN_RADIANS }));
}

/** What a rush hurts, with the creature at a point. `ahead` stretches it over ground still to cover. */
export function rushBox(
  kind: CreatureKind,
  move: Move,
  { x, y }: Point,
  facing: number,
  ahead = 0,
): Box {
  const front = move.reach + ahead;
  return {
    left: x - kind.halfWidth - (facing < 0 ? front : 0),
    right: x + kind.halfWidth + (facing > 0 ? front : 0),
    top: y - kind.height,
    bottom: y,
  };
}
