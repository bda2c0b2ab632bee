// Where a boss's blow will land. Every mark has the same red frame, which fills as its time runs out.
import { DIFFICULTY_RULES } from "../../../shared/content/difficulty.ts";
import { MARK_POSE_STEPS, markBox, SHOTS, type ShotKind } from "../../../shared/content/shots.ts";
import { type Box, PIXEL, type Point } from "../../../shared/movement/units.ts";
import { Colour } from "../colours.ts";
import { Plane } from "../drawing/painter.ts";
import { between } from "../drawing/particles.ts";
import { every, type Moment, shake, soundAt } from "../moment.ts";

/** A box in game pixels. */
interface Area {
  left: number;
  top: number;
  width: number;
  height: number;
}

interface Look {
  colour: number;
  /** A shot's sprite that comes down as the warning ends. */
  falls?: ShotKind;
  /** Or one that stands up out of the floor as the blow lands. */
  rises?: ShotKind;
  isLightning?: boolean;
}

const LOOKS: Partial<Record<ShotKind, Look>> = {
  thunderbolt: { colour: Colour.blue, isLightning: true },
  arrowRain: { colour: Colour.bone, falls: "arrow" },
  boulder: { colour: Colour.dust, falls: "rock" },
  geyser: { colour: Colour.flame, rises: "fireball" },
  spears: { colour: Colour.ice, rises: "arrow" },
  venom: { colour: Colour.green, falls: "poison" },
  stare: { colour: Colour.green },
  beam: { colour: Colour.gold },
};

const FALL_SHARE = 0.35;
const FALL_PIXELS = 150;
const BOLT_PIXELS = 200;

/** The part of a box that is inside the arena. */
export function areaOf({ level }: Moment, box: Box): Area {
  const bounds = level.grid.arena ?? box;
  const [left, top] = [Math.max(box.left, bounds.left), Math.max(box.top, bounds.top)];
  const width = (Math.min(box.right, bounds.right) - left) / PIXEL;
  return { left: left / PIXEL, top: top / PIXEL, width, height: (box.bottom - top) / PIXEL };
}

/** `progress` runs from 0 to 1 over the warning. Shape tells it, so that colour need not. */
export function drawWarning(
  { painter }: Moment,
  { left, top, width, height }: Area,
  progress: number,
) {
  const filled = height * Math.max(0, progress);
  const edge = progress > 0.75 ? Colour.white : Colour.rose;
  painter.box(Plane.props, left, top, width, height, Colour.red).setAlpha(0.32);
  painter.box(Plane.props, left, top + height - filled, width, filled, Colour.red).setAlpha(0.45);
  painter.box(Plane.effects, left, top + height - 2, width, 2, edge);
  painter.box(Plane.props, left, top, width, 1, edge).setAlpha(0.8);
  for (const x of [left, left + width - 1])
    painter.box(Plane.props, x, top, 1, height, edge).setAlpha(0.8);
}

export class DangerMark {
  private hasLanded = false;

  constructor(private readonly kind: ShotKind) {}

  /** The place is in subpixels, and its pose is the time that the mark has left. */
  draw(moment: Moment, place: Point & { pose: number }): void {
    const { mark, lifeSteps } = SHOTS[this.kind];
    const look = LOOKS[this.kind] ?? { colour: Colour.flame };
    if (!mark) return;
    const area = areaOf(moment, markBox(place, mark));
    const stepsLeft = place.pose * MARK_POSE_STEPS - lifeSteps;
    if (stepsLeft <= 0) {
      if (!this.hasLanded) land(moment, area, look);
      this.hasLanded = true;
      drawBlow(moment, area, look);
      return;
    }
    const { windup } = DIFFICULTY_RULES[moment.state.world.difficulty];
    const share = stepsLeft / (mark.warningSteps * windup);
    drawWarning(moment, area, 1 - share);
    if (!look.falls || share > FALL_SHARE) return;
    const y = area.top + area.height - (share / FALL_SHARE) * FALL_PIXELS;
    drawRow(moment, look.falls, area, y, Math.PI / 2);
  }
}

function drawRow(
  { painter, atlas, timeMs }: Moment,
  shot: ShotKind,
  area: Area,
  y: number,
  heading: number,
) {
  const pose = atlas.pose(`shot-${shot}`, "idle", timeMs);
  const count = Math.max(1, Math.round(area.width / (pose.frame.height + 4)));
  for (let index = 0; index < count; index++) {
    const x = area.left + ((index + 0.5) * area.width) / count;
    painter.draw(Plane.effects, pose, x, y - (index % 2) * 5).setRotation(heading);
  }
}

function land(moment: Moment, { left, top, width, height }: Area, look: Look): void {
  const { particles, atlas, camera } = moment;
  const foot = { x: left + width / 2, y: top + height };
  if (!camera.sees(foot.x, foot.y, width)) return;
  particles.burst("chip", foot.x, foot.y - 3, look.colour, 7, 130);
  particles.burst("puff", foot.x, foot.y - 4, look.colour, 4, 70);
  const afterglow = { plane: Plane.light, fading: 1, scaleX: width, scaleY: height, opacity: 0.4 };
  particles.add("dot", left, top, look.colour, 220, afterglow);
  if (look.isLightning) {
    const bolt = atlas.effect("bolt", Math.random());
    particles.add(bolt, foot.x, foot.y - BOLT_PIXELS / 2, Colour.ice, 260, { fading: 0.7 });
  }
  soundAt(moment, look.isLightning ? "thunder" : "enemyAttack", foot, 0.6);
  shake(moment, 1.5);
}

function drawBlow(moment: Moment, area: Area, look: Look): void {
  const { left, top, width, height } = area;
  moment.painter.box(Plane.effects, left, top, width, height, look.colour).setAlpha(0.5);
  moment.painter.box(Plane.effects, left, top + height - 2, width, 2, look.colour);
  for (let y = top + height - 6; look.rises && y > top; y -= 12) {
    drawRow(moment, look.rises, area, y, -Math.PI / 2);
  }
  if (!every(moment, 90)) return;
  const motion = { vy: -40, fading: 1 };
  moment.particles.add(
    "chip",
    left + between(0, width),
    top + between(0, height),
    look.colour,
    300,
    motion,
  );
}
