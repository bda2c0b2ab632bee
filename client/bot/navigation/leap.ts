import { type Body, fellOut, Mode, touchesHazard } from "../../../shared/movement/body.ts";
import { Button } from "../../../shared/movement/buttons.ts";
import {
  AIR_ACCELERATION,
  GROUND_ACCELERATION,
  STAMINA_COST,
  stepBody,
} from "../../../shared/movement/stepBody.ts";
import { PIXEL, tileOf } from "../../../shared/movement/units.ts";
import type { Place, Places } from "./places.ts";

const NEVER = -1000;
const FULL_JUMP_STEPS = 18;
const LONGEST_LEAP_STEPS = 300;
export const LONGEST_RUN_UP_STEPS = 16;
const AIM_TOLERANCE = 3 * PIXEL;

/** When a leap presses what, in steps from its start. */
export interface Timing {
  /** Pressed on the first step. */
  opening: number;
  jumpSteps: number;
  airJumpAt: number;
  dashAt: number;
  /** Until `aimFrom` it holds this, to get round whatever is in the way. */
  detour: number;
  aimFrom: number;
  stamina: number;
}

/** A way off the ground and back. It steers for `aimX` as it goes, so it forgives a poor start. */
export interface Leap {
  timing: Timing;
  aimX: number;
  grabsLadder: boolean;
}

function timing(parts: Partial<Timing>): Timing {
  const { opening = 0, jumpSteps = 0, airJumpAt = NEVER, dashAt = NEVER } = parts;
  const { detour = 0, aimFrom = 0 } = parts;
  const stamina =
    (airJumpAt === NEVER ? 0 : STAMINA_COST.airJump) +
    (dashAt === NEVER ? 0 : STAMINA_COST.dash) +
    (opening & Button.slide ? STAMINA_COST.slide : 0);
  return { opening, jumpSteps, airJumpAt, dashAt, detour, aimFrom, stamina };
}

const jump = (parts: Partial<Timing> = {}) => timing({ jumpSteps: FULL_JUMP_STEPS, ...parts });

export const FALL = timing({});
export const JUMP = jump();

export const TAKE_OFFS: readonly Timing[] = [
  FALL,
  timing({ opening: Button.down | Button.jump }),
  timing({ opening: Button.slide }),
  timing({ airJumpAt: 26 }),
  timing({ dashAt: 6 }),
  jump({ jumpSteps: 6 }),
  jump({ jumpSteps: 4, dashAt: 9 }),
  JUMP,
  jump({ aimFrom: 12 }),
  jump({ airJumpAt: 19 }),
  jump({ airJumpAt: 19, aimFrom: 24 }),
  jump({ airJumpAt: 36 }),
  jump({ dashAt: 19 }),
  jump({ airJumpAt: 19, dashAt: 37 }),
  jump({ airJumpAt: 38, dashAt: 56 }),
  jump({ airJumpAt: 19, detour: Button.left, aimFrom: 12 }),
  jump({ airJumpAt: 19, detour: Button.right, aimFrom: 12 }),
];

/** For a body that is in the air against its will. */
export const RESCUES: readonly Timing[] = [
  FALL,
  timing({ airJumpAt: 1 }),
  timing({ airJumpAt: 1, dashAt: 19 }),
];

/** Left, right or neither, letting go early enough to stop at `x`. */
export function steerTowards(body: Body, x: number): number {
  const braking = body.mode === Mode.ground ? GROUND_ACCELERATION : AIR_ACCELERATION;
  const shortfall = x - body.x - (body.vx * Math.abs(body.vx)) / (2 * braking);
  if (Math.abs(shortfall) <= AIM_TOLERANCE) return 0;
  return shortfall > 0 ? Button.right : Button.left;
}

export function leapButtons({ timing, aimX, grabsLadder }: Leap, body: Body, step: number): number {
  let buttons = step < timing.aimFrom ? timing.detour : steerTowards(body, aimX);
  const sinceAirJump = step - timing.airJumpAt;
  if (step === 0) buttons |= timing.opening;
  if (step < timing.jumpSteps || (sinceAirJump >= 0 && sinceAirJump < FULL_JUMP_STEPS)) {
    buttons |= Button.jump;
  }
  // Held to the end of the dash, because a tap would be one more packet.
  if (step === timing.dashAt || body.mode === Mode.dash) buttons |= Button.dash;
  if (grabsLadder && body.mode === Mode.air && tileOf(body.x) === tileOf(aimX)) {
    buttons |= Button.up;
  }
  return buttons;
}

export const isResting = (body: Body): boolean =>
  body.mode === Mode.ground || body.mode === Mode.ladder;

export interface Landing {
  place: Place;
  steps: number;
}

/** Plays a leap on a copy of the body. Nothing comes back unless it ends at rest and unhurt. */
export function rehearse(places: Places, start: Body, leap: Leap): Landing | undefined {
  const { grid } = places;
  const body = { ...start };
  let hasLeft = !isResting(body);
  let steps = 0;
  while (!(hasLeft && isResting(body))) {
    if (steps > (hasLeft ? LONGEST_LEAP_STEPS : LONGEST_RUN_UP_STEPS)) return undefined;
    stepBody(body, leapButtons(leap, body, steps++), grid);
    if (fellOut(grid, body) || (body.vy >= 0 && touchesHazard(grid, body))) return undefined;
    hasLeft ||= !isResting(body);
  }
  const place = places.of(body);
  while (body.vx !== 0) {
    stepBody(body, 0, grid);
    if (!isResting(body) || touchesHazard(grid, body)) return undefined;
  }
  return place && { place, steps };
}
