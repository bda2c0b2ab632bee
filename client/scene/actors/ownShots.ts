import { atTier } from "../../../shared/content/items.ts";
import { SHOTS } from "../../../shared/content/shots.ts";
import {
  aimBox,
  aimShots,
  boxAround,
  muzzleOf,
  type Target,
  touches,
} from "../../../shared/movement/aim.ts";
import { Tile, tileAt } from "../../../shared/movement/grid.ts";
import { type Box, PIXEL, STEP_MS, tileOf } from "../../../shared/movement/units.ts";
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
    const targets = this.touching(aimBox(moment.body));
    const count = atTier(shoots.count, state.weaponTier);
    for (const heading of aimShots(moment.body, moment.level.grid, targets, count)) {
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

  private touching(box: Box): Target[] {
    return this.targets
      .map(({ x, y, kind }) => ({ x: x * PIXEL, y: y * PIXEL, kind }))
      .filter(({ x, y, kind }) => touches(box, x, y, kind));
  }

  private strikes({ level }: Moment, flight: Flight): boolean {
    const [x, y] = [flight.x * PIXEL, flight.y * PIXEL];
    if (tileAt(level.grid, tileOf(x), tileOf(y)) & Tile.solid) return true;
    return this.touching(boxAround(x, y, SHOTS[flight.kind].radius)).length > 0;
  }
}
