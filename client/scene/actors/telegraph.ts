import type { CreatureKind, Move } from "../../../shared/content/enemies/creatureKind.ts";
import { PIXEL, type Point } from "../../../shared/movement/units.ts";
import { Colour } from "../colours.ts";
import { Plane } from "../drawing/painter.ts";
import { between } from "../drawing/particles.ts";
import { every, type Moment } from "../moment.ts";

const CHEVRON_SPACING = 8;
const WAVE_WARNING_PIXELS = 56;

/** Shows what a creature is about to do. `progress` runs from 0 to 1 over the wind-up. */
export function drawTelegraph(
  moment: Moment,
  kind: CreatureKind,
  move: Move,
  { x, y, facing }: Point & { facing: number },
  progress: number,
): void {
  const { painter, atlas, particles } = moment;
  const middle = y - kind.height / PIXEL / 2;
  const lane = (direction: number, length: number) => {
    for (let along = CHEVRON_SPACING; along <= length; along += CHEVRON_SPACING) {
      const reached = along <= length * progress * 1.3;
      painter
        .draw(
          Plane.effects,
          atlas.effect("chevron"),
          x + direction * (kind.halfWidth / PIXEL + along),
          y - 5,
        )
        .setScale(direction, 1)
        .setTint(reached ? Colour.gold : Colour.ember)
        .setAlpha(reached ? 1 : 0.8);
    }
  };
  painter.glow("glow", x, middle, Colour.red, 0.3 + progress * 0.5);
  if (move.type === "rush") {
    if (kind.gait === "walk") lane(facing, (move.speed * move.activeSteps + move.reach) / PIXEL);
  } else if (move.pattern === "around") {
    for (const direction of [-1, 1]) lane(direction, WAVE_WARNING_PIXELS);
  } else if (move.pattern === "sky") {
    const bolt = atlas.effect("bolt", moment.reducedMotion ? 0 : moment.timeMs / 200);
    painter
      .draw(Plane.light, bolt, x, middle - 110)
      .setTint(Colour.blue)
      .setAlpha(progress);
  } else if (every(moment, 45)) {
    // Sparks are drawn in to where the shot will leave from.
    const [angle, radius] = [between(0, 2 * Math.PI), 16];
    const [across, down] = [Math.cos(angle) * radius, Math.sin(angle) * radius];
    const muzzleX = x + (facing * kind.halfWidth) / PIXEL;
    particles.add("chip", muzzleX + across, middle + down, Colour.flame, 200, {
      vx: -across * 5,
      vy: -down * 5,
    });
  }
}
