import FlatQueue from "flatqueue";
import type { Grid } from "../../../shared/movement/grid.ts";
import { type Point, TILE } from "../../../shared/movement/units.ts";
import { type Link, linksFrom } from "./links.ts";
import { type Place, Places } from "./places.ts";

const HIGHEST_TOUCH = 2 * TILE;

/** The best way to one goal from everywhere, by the index of the place. */
export class Routes {
  private readonly steps: Float32Array;
  private readonly firstLinks: (Link | undefined)[];

  constructor(linksInto: readonly Link[][], goal: Place) {
    this.steps = new Float32Array(linksInto.length).fill(Infinity);
    this.firstLinks = linksInto.map(() => undefined);
    this.steps[goal.index] = 0;
    const frontier = new FlatQueue<Place>();
    for (let place: Place | undefined = goal; place; place = frontier.pop()) {
      for (const link of linksInto[place.index] ?? []) {
        const steps = this.stepsFrom(place) + link.costSteps;
        if (steps >= this.stepsFrom(link.from)) continue;
        this.steps[link.from.index] = steps;
        this.firstLinks[link.from.index] = link;
        frontier.push(link.from, steps);
      }
    }
  }

  stepsFrom = (place: Place): number => this.steps[place.index] ?? Infinity;
  linkFrom = (place: Place): Link | undefined => this.firstLinks[place.index];
}

/** Every resting place of a level, joined by moves that the real movement step has made. */
export class RouteMap {
  readonly places: Places;
  readonly linksOutOf: Link[][];
  private readonly linksInto: Link[][];
  private readonly routesByGoal = new Map<Place, Routes>();

  constructor(grid: Grid) {
    this.places = new Places(grid);
    this.linksOutOf = this.places.all.map((place) => linksFrom(this.places, place));
    this.linksInto = this.places.all.map(() => []);
    for (const link of this.linksOutOf.flat()) this.linksInto[link.to.index]?.push(link);
  }

  routesTo(goal: Place): Routes {
    let routes = this.routesByGoal.get(goal);
    if (!routes) {
      routes = new Routes(this.linksInto, goal);
      this.routesByGoal.set(goal, routes);
    }
    return routes;
  }

  /** An estimate, between the places under two points. Infinity when there is no way. */
  stepsBetween(from: Point, to: Point): number {
    const start = this.places.under(from);
    const goal = this.places.under(to);
    return start && goal ? this.routesTo(goal).stepsFrom(start) : Infinity;
  }

  canReach(from: Point, to: Point): boolean {
    const goal = this.places.under(to);
    return !!goal && goal.y - to.y <= HIGHEST_TOUCH && this.stepsBetween(from, to) < Infinity;
  }

  reachableFrom(from: Point): Place[] {
    const start = this.places.under(from);
    const reached = new Set(start ? [start] : []);
    for (const place of reached) {
      for (const link of this.linksOutOf[place.index] ?? []) reached.add(link.to);
    }
    return [...reached];
  }
}

const routeMaps = new WeakMap<Grid, RouteMap>();

export function routeMapOf(grid: Grid): RouteMap {
  let map = routeMaps.get(grid);
  if (!map) {
    map = new RouteMap(grid);
    routeMaps.set(grid, map);
  }
  return map;
}
