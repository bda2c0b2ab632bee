import { type Body, STAMINA_POINT } from "../../../shared/movement/body.ts";
import { Button } from "../../../shared/movement/buttons.ts";
import { stepBody } from "../../../shared/movement/stepBody.ts";
import { TILE } from "../../../shared/movement/units.ts";
import { type Leap, rehearse, steerTowards, TAKE_OFFS, type Timing } from "./leap.ts";
import type { Place, Places } from "./places.ts";

const LONGEST_STRIDE_STEPS = 40;
const FARTHEST_LEAP_TILES = 15;
const HIGHEST_LEAP_TILES = 7;
const DEEPEST_AIM_TILES = 14;
/** Makes a walk beat a leap that is no quicker. */
const LEAP_PENALTY_STEPS = 12;

/** A proven way between two places. Without a leap, it is a stride to the next tile. */
export interface Link {
  from: Place;
  to: Place;
  costSteps: number;
  leap: Leap | undefined;
}

export function linksFrom(places: Places, from: Place): Link[] {
  const start = places.restingBody(from);
  const best = new Map<Place, Link>();
  for (const to of neighboursOf(places, from)) {
    const costSteps = strideSteps(places, start, from, to);
    if (costSteps) best.set(to, { from, to, costSteps, leap: undefined });
  }
  for (const leap of leapsFrom(places, from, TAKE_OFFS)) {
    const landing = rehearse(places, start, leap);
    if (!landing || landing.place === from) continue;
    const { place: to } = landing;
    const costSteps = leapCostSteps(leap, landing.steps);
    const rival = best.get(to);
    if (rival && (!rival.leap || rival.costSteps <= costSteps)) continue;
    best.set(to, { from, to, costSteps, leap });
  }
  return [...best.values()];
}

/** A point of stamina takes about two steps to win back. */
export const leapCostSteps = (leap: Leap, steps: number): number =>
  steps + LEAP_PENALTY_STEPS + (2 * leap.timing.stamina) / STAMINA_POINT;

/** Walks, crawls or climbs from a place to the one beside it, and on as far as `aimX`. */
export function strideButtons(body: Body, from: Place, to: Place, aimX: number): number {
  if (to.row !== from.row) {
    const isUnderLadder = Math.abs(body.x - from.x) < TILE / 2;
    if (!isUnderLadder) return steerTowards(body, from.x);
    return to.row < from.row ? Button.up : Button.down;
  }
  return steerTowards(body, aimX) | (to.low && !from.low ? Button.down : 0);
}

function neighboursOf(places: Places, { column, row, hasFloor }: Place): Place[] {
  const beside = hasFloor ? [places.at(column - 1, row), places.at(column + 1, row)] : [];
  return [
    ...beside.filter((place) => place?.hasFloor),
    places.at(column, row - 1),
    places.at(column, row + 1),
  ].filter((place) => place !== undefined);
}

function strideSteps(places: Places, start: Body, from: Place, to: Place): number | undefined {
  const body = { ...start };
  for (let step = 0; step < LONGEST_STRIDE_STEPS; step++) {
    stepBody(body, strideButtons(body, from, to, to.x), places.grid);
    // What one tile takes in the middle of a long walk, crawl or climb.
    if (places.of(body) === to) return to.row !== from.row ? 10 : to.low ? 18 : 7;
  }
  return undefined;
}

/** Leaps worth trying: at the near end of each ledge in range, at ladders, and just aside. */
export function leapsFrom(
  places: Places,
  { column, row }: Pick<Place, "column" | "row">,
  timings: readonly Timing[],
): Leap[] {
  const leaps: Leap[] = [];
  for (let offset = -FARTHEST_LEAP_TILES; offset <= FARTHEST_LEAP_TILES; offset++) {
    const aimColumn = column + offset;
    let hasLedge = Math.abs(offset) <= 2;
    let hasLadder = false;
    for (let aimRow = row - HIGHEST_LEAP_TILES; aimRow <= row + DEEPEST_AIM_TILES; aimRow++) {
      const place = places.at(aimColumn, aimRow);
      if (place?.hasFloor === false) hasLadder = true;
      else if (place && !places.at(aimColumn - Math.sign(offset), aimRow)?.hasFloor)
        hasLedge = true;
    }
    const aimX = aimColumn * TILE + TILE / 2;
    for (const timing of timings) {
      if (timing.detour && Math.abs(offset) > 1) continue;
      if (hasLedge) leaps.push({ timing, aimX, grabsLadder: false });
      if (hasLadder) leaps.push({ timing, aimX, grabsLadder: true });
    }
  }
  return leaps;
}
