import { type Body, createBody, Mode } from "../../../shared/movement/body.ts";
import { Button } from "../../../shared/movement/buttons.ts";
import type { Grid } from "../../../shared/movement/grid.ts";
import { stepBody } from "../../../shared/movement/stepBody.ts";
import { type Point, stepsIn, tileOf } from "../../../shared/movement/units.ts";
import {
  FALL,
  isResting,
  JUMP,
  type Leap,
  LONGEST_RUN_UP_STEPS,
  leapButtons,
  RESCUES,
  rehearse,
  steerTowards,
  TAKE_OFFS,
} from "./leap.ts";
import { leapCostSteps, leapsFrom, strideButtons } from "./links.ts";
import type { Place } from "./places.ts";
import { type RouteMap, type Routes, routeMapOf } from "./routeMap.ts";

const LOOK_AHEAD_TILES = 6;
/** A fall that sets the route back by less than this is not worth a rescue. */
const TOLERATED_SETBACK_STEPS = 60;
const TOLERATED_MISS_STEPS = 15;
const LONGEST_JOURNEY_STEPS = stepsIn(300);

/**
 * Gives the buttons that take a body to a point, one step at a time. Every leap is rehearsed from
 * the body as it really is, so a knock-back or a speed potion only changes which leap is chosen.
 */
export class Pilot {
  private leap: Leap | undefined;
  private leapStep = 0;
  private hasLeft = false;
  private revision = 0;
  private lastPlace: Place | undefined;
  private map: RouteMap | undefined;

  /** Whether letting go of the buttons now would spoil a leap. */
  isLeaping(body: Body): boolean {
    if (!isResting(body)) this.hasLeft = true;
    else if (this.hasLeft || this.leapStep > LONGEST_RUN_UP_STEPS) this.leap = undefined;
    // A new revision may be a blow, or only a potion; either way the rehearsal no longer holds.
    if (body.revision !== this.revision) this.leap = undefined;
    return this.leap !== undefined;
  }

  /** For trying out where it would take a copy of the body. */
  copy(): Pilot {
    return Object.assign(new Pilot(), this);
  }

  /** The body has been steered by someone else, so the leap in progress is spoilt. */
  letGo(): void {
    this.leap = undefined;
  }

  /** Jumps on the spot from the next step, if that is safe. */
  hop(map: RouteMap, body: Body): void {
    const leap = { timing: JUMP, aimX: body.x, grabsLadder: false };
    if (body.mode !== Mode.ground || this.isLeaping(body)) return;
    if (rehearse(map.places, body, leap)?.place.y === body.y) this.begin(leap, body);
  }

  /** Without a target, it only keeps the body safe. */
  buttons(map: RouteMap, body: Body, target: Point | undefined): number {
    if (map !== this.map) [this.map, this.leap, this.lastPlace] = [map, undefined, undefined];
    if (!this.isLeaping(body) && body.stunSteps === 0) {
      const place = map.places.of(body);
      const goal = (target && map.places.under(target)) ?? place ?? this.lastPlace;
      if (!goal) return this.landAnywhere(map, body);
      const routes = map.routesTo(goal);
      if (place) {
        this.lastPlace = place;
        return this.follow(map, body, place, routes, place === goal ? target?.x : undefined);
      }
      this.begin(this.rescue(map, body, routes), body);
    }
    return this.continueLeap(body);
  }

  private continueLeap(body: Body): number {
    return this.leap ? leapButtons(this.leap, body, this.leapStep++) : 0;
  }

  private follow(map: RouteMap, body: Body, place: Place, routes: Routes, restX = place.x): number {
    const link = routes.linkFrom(place);
    if (!link) {
      const isOverPlace = body.mode === Mode.ground && tileOf(restX) === place.column;
      return body.mode === Mode.ladder ? 0 : steerTowards(body, isOverPlace ? restX : place.x);
    }
    if (!link.leap) return strideButtons(body, place, link.to, endOfWalk(routes, link.to).x);

    const isReleased = !(body.held & (Button.jump | Button.slide));
    const isReady = isReleased && body.stamina >= link.leap.timing.stamina;
    const stepsHere = routes.stepsFrom(place);
    const asPlanned = Math.min(stepsHere, routes.stepsFrom(link.to) + TOLERATED_MISS_STEPS);
    let leap = isReady ? bestLeap(map, body, routes, [link.leap], asPlanned) : undefined;
    if (!leap) {
      const settling = settleButtons(body, place);
      if (settling || body.vx !== 0 || !isReady) return settling;
      leap = bestLeap(map, body, routes, leapsFrom(map.places, place, TAKE_OFFS), stepsHere);
    }
    // No leap works from just here: shuffle, and try again from a slightly different spot.
    if (!leap) return body.x < place.x ? Button.right : Button.left;
    this.begin(leap, body);
    return this.continueLeap(body);
  }

  /** One who starts in the air has no place to go back to, and may be bouncing on spikes. */
  private landAnywhere({ places }: RouteMap, body: Body): number {
    const drop = { timing: FALL, aimX: body.x, grabsLadder: false };
    if (rehearse(places, body, drop)) return 0;
    const leaps = leapsFrom(places, tileAround(body), RESCUES);
    this.begin(leaps.find((leap) => rehearse(places, body, leap)) ?? drop, body);
    return this.continueLeap(body);
  }

  private rescue(map: RouteMap, body: Body, routes: Routes): Leap {
    const drop = { timing: FALL, aimX: this.lastPlace?.x ?? body.x, grabsLadder: false };
    const stepsBefore = this.lastPlace ? routes.stepsFrom(this.lastPlace) : Infinity;
    const landing = rehearse(map.places, body, drop);
    if (landing && routes.stepsFrom(landing.place) <= stepsBefore + TOLERATED_SETBACK_STEPS) {
      return drop;
    }
    const leaps = leapsFrom(map.places, tileAround(body), RESCUES);
    return bestLeap(map, body, routes, leaps, Infinity) ?? drop;
  }

  private begin(leap: Leap, body: Body): void {
    this.leap = leap;
    this.leapStep = 0;
    this.revision = body.revision;
    this.hasLeft = !isResting(body);
  }
}

const tileAround = ({ x, y }: Point) => ({ column: tileOf(x), row: tileOf(y - 1) });

/** Brings a body to where the leaps out of a place were proven from. */
function settleButtons(body: Body, place: Place): number {
  if (body.mode !== Mode.ladder) return steerTowards(body, place.x);
  return place.hasFloor ? Button.down : 0;
}

function endOfWalk(routes: Routes, start: Place): Place {
  let end = start;
  for (let tiles = 0; tiles < LOOK_AHEAD_TILES; tiles++) {
    const link = routes.linkFrom(end);
    if (!link || link.leap || link.to.row !== end.row) break;
    end = link.to;
  }
  return end;
}

function bestLeap(map: RouteMap, body: Body, routes: Routes, leaps: Leap[], stepsToBeat: number) {
  let best: Leap | undefined;
  let bestSteps = Infinity;
  for (const leap of leaps) {
    const landing = rehearse(map.places, body, leap);
    if (!landing || routes.stepsFrom(landing.place) >= stepsToBeat) continue;
    const steps = leapCostSteps(leap, landing.steps) + routes.stepsFrom(landing.place);
    if (steps < bestSteps) [best, bestSteps] = [leap, steps];
  }
  return best;
}

/** Really takes a new body from one point to another. Gives the steps it took, if it arrived. */
export function travel(grid: Grid, from: Point, to: Point): number | undefined {
  const map = routeMapOf(grid);
  if (!map.canReach(from, to)) return undefined;
  const goal = map.places.under(to);
  const body = { ...createBody(from), crouched: 1 };
  const pilot = new Pilot();
  for (let step = 0; step < LONGEST_JOURNEY_STEPS; step++) {
    if (map.places.of(body) === goal) return step;
    stepBody(body, pilot.buttons(map, body, to), grid);
  }
  return undefined;
}
