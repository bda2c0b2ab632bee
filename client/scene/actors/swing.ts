import {
  AREA_ATTACK,
  atTier,
  FISTS,
  SPECIAL_ATTACK,
  WEAPONS,
  type Weapon,
} from "../../../shared/content/items.ts";
import { PIXEL, type Point } from "../../../shared/movement/units.ts";
import { AttackKind, type HeroState } from "../../../shared/protocol/state/stage.ts";
import { SLASH_RADIUS, WHIRL_RADIUS } from "../../art/effects.ts";
import { Colour } from "../colours.ts";
import { Plane } from "../drawing/painter.ts";
import { type Moment, soundAt } from "../moment.ts";

const SWING_MS = 230;
const ARC_MS = 170;
const TIER_COLOURS = [Colour.white, Colour.white, Colour.ice, Colour.gold];

export const weaponOf = (hero: HeroState): Weapon => (hero.weapon ? WEAPONS[hero.weapon] : FISTS);

/** A hero's latest attack. Its arc is drawn as far as the attack really reaches. */
export class Swing {
  private kind: number = AttackKind.basic;
  private startMs = Number.NEGATIVE_INFINITY;

  start(moment: Moment, kind: number, hero: HeroState, feet: Point): void {
    this.kind = kind;
    this.startMs = moment.timeMs;
    if (kind === AttackKind.basic) soundAt(moment, weaponOf(hero).shoots ? "shoot" : "swing", feet);
    else soundAt(moment, kind === AttackKind.area ? "area" : "special", feet);
    if (kind === AttackKind.area)
      moment.particles.burst("twinkle", feet.x, feet.y - 10, Colour.ice, 10, 220);
  }

  /** The hero's animation and the time into it, while the attack lasts. */
  animation({ timeMs }: Moment, hero: HeroState): [string, number] | undefined {
    const elapsedMs = timeMs - this.startMs;
    if (elapsedMs > SWING_MS) return undefined;
    return [
      hero.weapon === "BOW" && this.kind === AttackKind.basic ? "shoot" : "attack",
      elapsedMs,
    ];
  }

  drawArc(moment: Moment, hero: HeroState, feet: Point, facing: number): void {
    const { painter, atlas, timeMs } = moment;
    const { kind } = this;
    const progress = (timeMs - this.startMs) / (kind === AttackKind.basic ? ARC_MS : ARC_MS * 1.6);
    const weapon = weaponOf(hero);
    if (progress >= 1 || (kind === AttackKind.basic && weapon.shoots)) return;
    const arc = (look: "slash" | "whirl", scale: number, colour: number) =>
      painter
        .draw(Plane.effects, atlas.effect(look, progress), feet.x, feet.y - 12)
        .setScale(scale * facing, scale)
        .setTint(colour);
    if (kind === AttackKind.area)
      arc("whirl", AREA_ATTACK.reach / PIXEL / WHIRL_RADIUS, Colour.ice);
    else if (kind === AttackKind.special) {
      const scale = SPECIAL_ATTACK.reach / PIXEL / SLASH_RADIUS;
      arc("slash", scale, Colour.flame);
      arc("slash", scale * 0.8, Colour.gold);
    } else {
      const reach = atTier(weapon.reach, Math.max(1, hero.weaponTier)) / PIXEL;
      arc("slash", reach / SLASH_RADIUS, TIER_COLOURS[hero.weaponTier] ?? Colour.white);
    }
  }
}
