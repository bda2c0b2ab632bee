import type { ShotKind } from "../../../shared/content/shots.ts";
import type { Point } from "../../../shared/movement/units.ts";
import { Colour } from "../colours.ts";
import { Plane } from "../drawing/painter.ts";
import { between } from "../drawing/particles.ts";
import { every, type Moment } from "../moment.ts";

const GLOWS: Partial<Record<ShotKind, number>> = {
  laser: Colour.red,
  gaze: Colour.green,
  lightning: Colour.blue,
  fireball: Colour.ember,
  poison: Colour.green,
  shockwave: Colour.flame,
  Bat: Colour.violet,
  Spirit: Colour.teal,
};

export interface Flight extends Point {
  kind: ShotKind;
  /** Radians clockwise from the right. */
  heading: number;
  hostile: boolean;
}

export function drawShot(moment: Moment, { kind, x, y, heading, hostile }: Flight): void {
  const { camera, painter, atlas, particles, timeMs } = moment;
  if (!camera.sees(x, y, 24)) return;
  // A shot that flies left is mirrored, not turned over, so a shockwave stays upright.
  painter
    .draw(Plane.effects, atlas.pose(`shot-${kind}`, "idle", timeMs), x, y)
    .setRotation(heading)
    .setScale(1, Math.cos(heading) < -0.01 ? -1 : 1);
  const glow = GLOWS[kind] ?? (hostile ? Colour.red : undefined);
  if (glow !== undefined) painter.glow("glow", x, y, glow, 0.55);
  if (every(moment, 34)) {
    const trail = { plane: Plane.creatures, fading: 1, opacity: 0.8, vy: between(-8, 8) };
    particles.add(kind in GLOWS ? "chip" : "dot", x, y, glow ?? Colour.white, 220, trail);
  }
}

export function endShot({ camera, particles }: Moment, { kind, x, y }: Flight): void {
  if (camera.sees(x, y, 8)) particles.burst("chip", x, y, GLOWS[kind] ?? Colour.dust, 4, 60);
}
