import type { Point } from "../../../shared/movement/units.ts";
import { HeroStance } from "../../../shared/protocol/motion.ts";
import type { MemberState } from "../../../shared/protocol/state/game.ts";
import { Aura, type HeroState } from "../../../shared/protocol/state/stage.ts";
import { Colour, memberColour } from "../colours.ts";
import { type Pose, spriteOf } from "../drawing/atlas.ts";
import { Plane } from "../drawing/painter.ts";
import { between } from "../drawing/particles.ts";
import { announce, every, type Moment, shake, soundAt } from "../moment.ts";
import { glowStrengthIn } from "../scenery/decor.ts";
import { drawAuras } from "./auras.ts";
import { Footwork } from "./footwork.ts";
import { drawShadow, FLASH_MS } from "./marks.ts";
import { Pet } from "./pet.ts";
import { Swing } from "./swing.ts";

const ANIMATIONS = Object.keys(HeroStance);

/** What a hero is doing on this frame: predicted for the player, interpolated for a friend. */
export interface Bearing extends Point {
  stance: number;
  facing: number;
  /** The AttackKind that starts now, if any. */
  attack: number | undefined;
  /** A jump starts now, even if the hero was already rising. */
  leaps: boolean;
}

export class HeroFigure {
  private readonly footwork: Footwork;
  private readonly swing = new Swing();
  private readonly pet = new Pet();
  private stance: number;
  private stanceStartMs = Number.NEGATIVE_INFINITY;
  private hurtAtMs = Number.NEGATIVE_INFINITY;
  private health: number;
  private auras: number;

  constructor(
    private readonly hero: HeroState,
    private readonly member: MemberState,
    private readonly own: boolean,
  ) {
    this.footwork = new Footwork(own ? 1 : 0.45);
    this.stance = member.health === 0 ? HeroStance.dead : HeroStance.idle;
    this.health = member.health;
    this.auras = hero.auras;
  }

  draw(moment: Moment, bearing: Bearing): void {
    const { hero } = this;
    const { x, y, stance, facing, attack } = bearing;
    if (stance !== this.stance) this.changeStance(moment, bearing);
    this.feelHealth(moment, bearing);
    this.footwork.update(moment, bearing, stance, facing, bearing.leaps);
    if (attack !== undefined) this.swing.start(moment, attack, hero, bearing);
    const gainedAuras = hero.auras & ~this.auras;
    this.auras = hero.auras;
    if (!moment.camera.sees(x, y, 64)) return;

    drawShadow(moment, bearing, 14);
    moment.painter.glow("halo", x, y - 12, Colour.bone, 0.1 * glowStrengthIn(moment.level.region));
    this.drawBody(moment, bearing, this.poseAt(moment));
    if (stance === HeroStance.dead) return;
    this.swing.drawArc(moment, hero, bearing, facing);
    drawAuras(moment, bearing, hero.auras, gainedAuras);
    if (hero.pet) this.pet.draw(moment, hero.pet, bearing, facing);
  }

  private changeStance(moment: Moment, bearing: Bearing): void {
    const { x, y, stance } = bearing;
    if (stance === HeroStance.dead || this.stance === HeroStance.dead) {
      const colour = memberColour(this.member.colour);
      moment.particles.add("ring", x, y - 12, colour, 380);
      moment.particles.burst("twinkle", x, y - 12, colour, 14, 140);
      soundAt(moment, stance === HeroStance.dead ? "death" : "respawn", bearing);
    }
    this.stance = stance;
    this.stanceStartMs = moment.timeMs;
  }

  private feelHealth(moment: Moment, feet: Point): void {
    const change = this.member.health - this.health;
    const revived = this.health === 0;
    this.health = this.member.health;
    if (change === 0 || revived) return;
    const { x, y } = feet;
    announce(
      moment,
      change > 0 ? `+${change}` : `${change}`,
      x,
      y - 26,
      change > 0 ? Colour.green : Colour.rose,
    );
    if (change > 0) {
      moment.particles.burst("plus", x, y - 12, Colour.green, 5, 60);
      soundAt(moment, "heal", feet, Math.min(1, change / 25));
      return;
    }
    this.hurtAtMs = moment.timeMs;
    moment.particles.burst("chip", x, y - 12, Colour.red, 8, 110);
    soundAt(moment, "hurt", feet);
    if (this.own) shake(moment, 4);
  }

  private poseAt(moment: Moment): Pose {
    const { hero, stance } = this;
    const at = (animation: string | undefined, elapsedMs: number) =>
      moment.atlas.pose("hero", animation, elapsedMs, this.member.colour);
    if (stance === HeroStance.dead) return at("dead", moment.timeMs - this.stanceStartMs);
    if (hero.auras & Aura.petrified) return at("hurt", 0);
    const attack = this.swing.animation(moment, hero);
    // The attack frames stand upright, which would put a crawling hero's head in the rock.
    if (attack && stance !== HeroStance.crouch && stance !== HeroStance.slide) return at(...attack);
    if (stance === HeroStance.climb) return at("climb", this.footwork.climbedMs);
    return at(ANIMATIONS[stance], moment.timeMs - Math.max(0, this.stanceStartMs));
  }

  private drawBody(moment: Moment, { x, y, facing, stance }: Bearing, pose: Pose): void {
    const { painter, atlas, particles, timeMs, reducedMotion } = moment;
    const { hero } = this;
    const [scaleX, scaleY] = [
      facing * (1 - this.footwork.stretch * 0.8),
      1 + this.footwork.stretch,
    ];
    const shimmer = reducedMotion ? 0.8 : 0.82 + Math.sin(timeMs / 70) * 0.18;
    const opacity = hero.auras & Aura.protected ? shimmer : 1;
    const grip = hero.weapon && spriteOf(hero.weapon).grip;
    if (grip && pose.hand) {
      const { frame } = atlas.pose(hero.weapon, "idle", 0, hero.weaponTier - 1);
      painter
        .draw(
          Plane.heroes,
          { frame, anchor: grip },
          Math.round(x) + pose.hand.x * scaleX,
          Math.round(y) + pose.hand.y * scaleY,
        )
        .setScale(facing, 1)
        .setAngle(pose.hand.degrees * facing)
        .setAlpha(opacity);
    }
    painter.draw(Plane.heroes, pose, x, y).setScale(scaleX, scaleY).setAlpha(opacity);
    const coat = (colour: number, share: number) =>
      painter.silhouette(Plane.heroes, pose, x, y, colour).setScale(scaleX, scaleY).setAlpha(share);
    if (hero.auras & Aura.petrified) coat(0x8c8c98, 0.78);
    else if (timeMs - this.hurtAtMs < FLASH_MS && !reducedMotion) coat(Colour.white, 1);

    if (stance === HeroStance.dash && every(moment, 32)) {
      const trail = {
        plane: Plane.creatures,
        flat: true,
        opacity: 0.55,
        fading: 1,
        scaleX: facing,
      };
      particles.add(pose, x, y, memberColour(this.member.colour), 240, trail);
      particles.add("streak", x - facing * 10, y - between(2, 20), Colour.white, 160, trail);
    }
  }
}
