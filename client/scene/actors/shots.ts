import { WEAPONS } from "../../../shared/content/items.ts";
import { SHOTS, type ShotKind } from "../../../shared/content/shots.ts";
import { PIXEL } from "../../../shared/movement/units.ts";
import type { ShotState } from "../../../shared/protocol/state/stage.ts";
import { type Moment, soundAt } from "../moment.ts";
import { DangerMark } from "./dangerMarks.ts";
import { Roster } from "./roster.ts";
import { drawShot, endShot, type Flight } from "./shotLook.ts";

const WEAPON_SHOTS = new Set<string | undefined>(
  Object.values(WEAPONS).map(({ shoots }) => shoots?.shot),
);

/** Every shot but those from the player's own weapon, which OwnShots has already drawn. */
export class Shots {
  private readonly roster = new Roster<ShotState, Flight>();
  private readonly marks = new Roster<ShotState, DangerMark>();

  draw(moment: Moment): void {
    const { stage, session } = moment;
    stage.shots.forEach((shot) => {
      if (shot.owner === session.memberId && WEAPON_SHOTS.has(shot.kind)) return;
      const place = session.placeOf(shot);
      const kind = shot.kind as ShotKind;
      if (SHOTS[kind].mark) {
        this.marks.of(shot, () => new DangerMark(kind)).draw(moment, place);
        return;
      }
      const [x, y] = [place.x / PIXEL, place.y / PIXEL];
      const flight = this.roster.of(shot, () => {
        const hostile = shot.owner === "";
        if (!WEAPON_SHOTS.has(shot.kind) || hostile)
          soundAt(moment, "enemyShot", { x, y }, hostile ? 1 : 0.4);
        return { kind, x, y, heading: 0, hostile };
      });
      flight.x = x;
      flight.y = y;
      flight.heading = (place.pose / 256) * 2 * Math.PI;
      drawShot(moment, flight);
    });
    this.marks.sweep();
    this.roster.sweep((flight) => endShot(moment, flight));
  }
}
