import { atTier } from "../../../shared/content/items.ts";
import { SHOTS } from "../../../shared/content/shots.ts";
import {
  AIM_RANGE,
  fanRadians,
  isAhead,
  muzzleOf,
  noWallBetween,
} from "../../../shared/movement/aim.ts";
import { Tile, tileAt } from "../../../shared/movement/grid.ts";
import { PIXEL, type Point, STEP_MS, tileOf } from "../../../shared/movement/units.ts";
import type { HeroState } from "../../../shared/protocol/state/stage.ts";
import type { Moment } from "../moment.ts";
import type { CreatureFigure } from "./creatureFigure.ts";
import { drawShot, endShot, type Flight } from "./shotLook.ts";
import { weaponOf } from "./swing.ts";

/** The player's arrows and daggers, flown here so that they leave on the frame of the press. */
export class OwnShots {
  private flights: (Flight & { remainingSteps: number })[] = [];

  constructor(private readonly targets: readonly CreatureFigure[]) {}

  fire(moment: Moment, state: HeroState): void {
    const { shoots } = weaponOf(state);
    if (!shoots) return;
    const muzzle = muzzleOf(moment.body);
    const [x, y] = [muzzle.x / PIXEL, muzzle.y / PIXEL];
    const aim = this.aim(moment, muzzle);
    const count = atTier(shoots.count, state.weaponTier);
    for (let index = 0; index < count; index++) {
      const heading = aim + fanRadians(index, count);
      const remainingSteps = SHOTS[shoots.shot].lifeSteps;
      this.flights.push({ kind: shoots.shot, x, y, heading, hostile: false, remainingSteps });
    }
  }

  draw(moment: Moment): void {
    const steps = moment.deltaMs / STEP_MS;
    this.flights = this.flights.filter((flight) => {
      const distance = (SHOTS[flight.kind].speed / PIXEL) * steps;
      flight.x += Math.cos(flight.heading) * distance;
      flight.y += Math.sin(flight.heading) * distance;
      flight.remainingSteps -= steps;
      const flies = flight.remainingSteps > 0 && !this.strikes(moment, flight);
      if (flies) drawShot(moment, flight);
      else endShot(moment, flight);
      return flies;
    });
  }

  private aim({ body, level }: Moment, muzzle: Point): number {
    let heading = body.facing < 0 ? Math.PI : 0;
    let nearestDistance = Number.POSITIVE_INFINITY;
    for (const target of this.targets) {
      const feet = { x: target.x * PIXEL, y: target.y * PIXEL };
      const middleY = feet.y - target.kind.height / 2;
      const distance = Math.hypot(feet.x - body.x, feet.y - body.y);
      const inRange = Math.abs(feet.x - body.x) < AIM_RANGE + target.kind.halfWidth;
      if (!inRange || distance >= nearestDistance || !isAhead(body, feet)) continue;
      if (!noWallBetween(level.grid, muzzle.x, muzzle.y, feet.x, middleY)) continue;
      nearestDistance = distance;
      heading = Math.atan2(middleY - muzzle.y, feet.x - muzzle.x);
    }
    return heading;
  }

  private strikes({ level }: Moment, flight: Flight): boolean {
    const [x, y] = [flight.x * PIXEL, flight.y * PIXEL];
    if (tileAt(level.grid, tileOf(x), tileOf(y)) & Tile.solid) return true;
    const { radius } = SHOTS[flight.kind];
    return this.targets.some((target) => {
      const { halfWidth, height } = target.kind;
      const [across, up] = [x - target.x * PIXEL, target.y * PIXEL - y];
      return Math.abs(across) < halfWidth + radius && up > -radius && up < height + radius;
    });
  }
}
