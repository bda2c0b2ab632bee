// What a boss shows of itself: where its next blow goes, and whether it can be hurt.
import { rushBox, straightShotsOf } from "../../../shared/content/enemies/blows.ts";
import type { CreatureKind, Move } from "../../../shared/content/enemies/creatureKind.ts";
import { SHOTS } from "../../../shared/content/shots.ts";
import { Tile, tileAt } from "../../../shared/movement/grid.ts";
import { PIXEL, type Point, tileOf } from "../../../shared/movement/units.ts";
import { motionX, motionY } from "../../../shared/protocol/motion.ts";
import { Colour } from "../colours.ts";
import { Plane } from "../drawing/painter.ts";
import { caption, type Moment } from "../moment.ts";
import { areaOf, drawWarning } from "./dangerMarks.ts";

const DOT_SPACING = 7 * PIXEL;
const DAZE_STARS = 3;

/** In game pixels. */
interface Boss extends Point {
  kind: CreatureKind;
  facing: number;
  top: number;
}

/** The ground that a rush will cover, or the line of each shot. Marks draw themselves. */
export function drawBossAim(moment: Moment, boss: Boss, move: Move, aim: number, progress: number) {
  const { kind, facing } = boss;
  const at = { x: boss.x * PIXEL, y: boss.y * PIXEL };
  if (move.type === "rush") {
    const box = rushBox(kind, move, at, facing, move.speed * move.activeSteps);
    drawWarning(moment, areaOf(moment, box), progress);
  }
  const { speed, lifeSteps, passesWalls } = SHOTS[move.shot];
  const range = speed * lifeSteps;
  const target = { x: motionX(aim), y: motionY(aim) };
  for (const { from, radians } of straightShotsOf(kind, move, at, target)) {
    for (let along = kind.halfWidth; along < range; along += DOT_SPACING) {
      const [x, y] = [from.x + Math.cos(radians) * along, from.y + Math.sin(radians) * along];
      if (!passesWalls && tileAt(moment.level.grid, tileOf(x), tileOf(y)) & Tile.solid) break;
      const colour = along < range * progress ? Colour.white : Colour.rose;
      moment.painter.box(Plane.effects, x / PIXEL - 1, y / PIXEL - 1, 2, 2, colour);
    }
  }
}

export function drawWard(moment: Moment, { x, y, kind, top }: Boss, fury: Move): void {
  const { painter, atlas, timeMs } = moment;
  const bubble = atlas.effect("bubble", timeMs / 700);
  const middle = y - kind.height / PIXEL / 2;
  painter.glow("halo", x, middle, Colour.violet, 0.5);
  painter.draw(Plane.effects, bubble, x, middle).setScale(2).setTint(Colour.violet);
  caption(moment, fury.name, { x, y: top - 14 }, Colour.violet);
}

/** Stars circle a boss that is open to full damage. */
export function drawDaze({ painter, atlas, timeMs }: Moment, { x, top }: Boss): void {
  for (let star = 0; star < DAZE_STARS; star++) {
    const angle = timeMs / 160 + (star * 2 * Math.PI) / DAZE_STARS;
    painter
      .draw(
        Plane.effects,
        atlas.effect("plus"),
        x + Math.cos(angle) * 10,
        top + Math.sin(angle) * 3,
      )
      .setScale(2)
      .setTint(Colour.gold);
  }
}
