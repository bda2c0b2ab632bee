import { LEVELS } from "../../../shared/content/levels/index.ts";
import type { Door, Level, Spot } from "../../../shared/content/levels/level.ts";
import type { Point } from "../../../shared/movement/units.ts";
import { routeMapOf } from "./routeMap.ts";

const DOOR_STEPS = 30;

/** The first stage of a journey. Without a door, the goal is in this level. */
export interface Heading {
  steps: number;
  door: Door | undefined;
}

/** Somewhere in the fixed levels, and the way there through any number of doors. */
export class Destination {
  private readonly stepsByDoor = new Map<string, number>();

  constructor(
    readonly level: Level,
    readonly spot: Spot,
  ) {
    let hasImproved = true;
    while (hasImproved) {
      hasImproved = false;
      for (const door of LEVELS.flatMap(({ doors }) => doors)) {
        const beyond = LEVELS.find(({ id }) => id === door.toLevel);
        const arrival = beyond?.doors.find(({ id }) => id === door.toDoor);
        if (!beyond || !arrival) continue;
        const steps = DOOR_STEPS + this.headingFrom(beyond, arrival).steps;
        if (steps >= (this.stepsByDoor.get(door.id) ?? Infinity)) continue;
        this.stepsByDoor.set(door.id, steps);
        hasImproved = true;
      }
    }
  }

  headingFrom(level: Level, point: Point): Heading {
    const map = routeMapOf(level.grid);
    const direct = level.id === this.level.id ? map.stepsBetween(point, this.spot) : Infinity;
    let best: Heading = { steps: direct, door: undefined };
    for (const door of level.doors) {
      const steps = map.stepsBetween(point, door) + (this.stepsByDoor.get(door.id) ?? Infinity);
      if (steps < best.steps) best = { steps, door };
    }
    return best;
  }
}

const destinations = new WeakMap<Spot, Destination>();

export function destinationAt(level: Level, spot: Spot): Destination {
  let destination = destinations.get(spot);
  if (!destination) {
    destination = new Destination(level, spot);
    destinations.set(spot, destination);
  }
  return destination;
}

/** Maps every fixed level now, so that the work does not interrupt play later. */
export function studyLevels(): void {
  for (const { grid } of LEVELS) routeMapOf(grid);
}
