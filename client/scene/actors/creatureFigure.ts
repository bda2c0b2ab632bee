import { DIFFICULTY_RULES } from "../../../shared/content/difficulty.ts";
import type { CreatureKind, Move } from "../../../shared/content/enemies/creatureKind.ts";
import { PIXEL, type Point, STEP_MS } from "../../../shared/movement/units.ts";
import { CreatureStance, FACING_LEFT, stanceOf } from "../../../shared/protocol/motion.ts";
import type { Moving } from "../../net/interpolation.ts";
import { easing } from "../camera.ts";
import { Colour } from "../colours.ts";
import type { Pose } from "../drawing/atlas.ts";
import { Plane } from "../drawing/painter.ts";
import { between } from "../drawing/particles.ts";
import { announce, every, type Moment, shake, soundAt } from "../moment.ts";
import { Blows } from "./blows.ts";
import { drawBossAim, drawDaze, drawWard } from "./bossSigns.ts";
import { drawHealthBar, drawShadow } from "./marks.ts";
import { drawTelegraph } from "./telegraph.ts";

const ANIMATIONS = Object.keys(CreatureStance);
/** Its marks reach this far, so it is drawn while still off the screen. */
const BOSS_MARGIN = 240;
const HEAVY_BLOW = 40;

/** An NPC has only the first two. */
export interface Creature extends Moving {
  health: number;
  maxHealth?: number;
  boss?: boolean;
  phase?: number;
  move?: number;
  aim?: number;
}

/** An enemy or an NPC. */
export class CreatureFigure implements Point {
  x = 0;
  y = 0;
  facing = 1;
  private stance: number = CreatureStance.idle;
  /** Starts at random, so that a crowd does not breathe in step. */
  private stanceMs = between(0, 1000);
  private hurtAtMs = Number.NEGATIVE_INFINITY;
  private readonly blows = new Blows();
  private health: number;
  private recentHealth: number;
  private phase: number;

  constructor(
    readonly creature: Creature,
    readonly kind: CreatureKind,
  ) {
    this.health = creature.health;
    this.recentHealth = creature.health;
    this.phase = creature.phase ?? 0;
  }

  /** Just above the head. */
  get top(): number {
    return this.y - this.kind.height / PIXEL - 8;
  }

  /** Returns whether it is alive and on screen. */
  draw(moment: Moment, frozen: boolean): boolean {
    const { creature, kind } = this;
    const place = moment.session.placeOf(creature);
    this.x = place.x / PIXEL;
    this.y = place.y / PIXEL;
    this.facing = place.pose & FACING_LEFT ? -1 : 1;
    const seen = moment.camera.sees(this.x, this.y, creature.boss ? BOSS_MARGIN : 72);
    const move = kind.moves[creature.move ?? 0];
    if (!frozen) this.stanceMs += moment.deltaMs;
    if (stanceOf(place.pose) !== this.stance) {
      this.stance = stanceOf(place.pose);
      this.stanceMs = 0;
      if (seen) this.beginStance(moment, move);
    }
    const charges = this.stance === CreatureStance.attack && move?.name === "Charge";
    const animation = charges ? "charge" : ANIMATIONS[this.stance];
    const pose = moment.atlas.pose(kind.sprite, animation, this.stanceMs, creature.phase);
    if (seen && creature.health < this.health) this.feelBlow(moment, pose);
    this.showDamage(moment);
    this.health = creature.health;
    this.phase = creature.phase ?? 0;
    this.recentHealth += (this.health - this.recentHealth) * easing(moment.deltaMs, 260);
    if (!seen || this.health === 0) return false;

    drawShadow(moment, this, (kind.halfWidth * 2.4) / PIXEL);
    this.drawBody(moment, pose, frozen, move);
    if (charges && !frozen && every(moment, 50))
      moment.particles.dust(this.x, this.y, -this.facing * 40);
    const maxHealth = creature.maxHealth ?? kind.health;
    if (this.health < maxHealth && !creature.boss) {
      drawHealthBar(
        moment,
        this.x,
        this.top,
        Colour.red,
        this.health / maxHealth,
        this.recentHealth / maxHealth,
      );
    }
    return true;
  }

  private beginStance(moment: Moment, move: Move | undefined): void {
    if (this.stance === CreatureStance.windup) soundAt(moment, "windup", this);
    if (this.stance !== CreatureStance.attack || !move) return;
    if (move.type === "rush") soundAt(moment, "enemyAttack", this);
    else if (move.type === "blink" || move.pattern !== "aimed") {
      if (move.pattern === "lobbed" || move.pattern === "under") return;
      moment.particles.burst("puff", this.x, this.y - 6, Colour.ice, 10, 150);
      soundAt(moment, "thunder", this);
      shake(moment, 3);
    }
  }

  private feelBlow(moment: Moment, pose: Pose): void {
    const { particles } = moment;
    const { creature, x, y } = this;
    const damage = this.health - creature.health;
    const middle = y - this.kind.height / PIXEL / 2;
    const near = Math.hypot(x - moment.hero.x, y - moment.hero.y) < 64;
    this.hurtAtMs = moment.timeMs;
    this.blows.take(damage, moment.timeMs);
    particles.add("impact", x + between(-4, 4), middle + between(-4, 4), Colour.white, 150);
    particles.burst("chip", x, middle, Colour.gold, 4, 120);
    soundAt(moment, "hit", this);
    if (near) shake(moment, damage >= HEAVY_BLOW ? 2.5 : 1.2);
    if (creature.health === 0) this.die(moment, pose, middle);
    else if ((creature.phase ?? 0) > this.phase) {
      particles.add("ring", x, middle, Colour.rose, 480, { scaleX: 2, scaleY: 2 });
      soundAt(moment, "thunder", this);
      shake(moment, 4);
    }
  }

  private showDamage(moment: Moment): void {
    const number = this.blows.nextNumber(moment.timeMs, this.creature.health === 0);
    if (!number) return;
    const colour = number.damage >= HEAVY_BLOW ? Colour.gold : Colour.white;
    announce(moment, `${number.damage}`, this.x + number.offsetX, this.top, colour);
  }

  private die(moment: Moment, pose: Pose, middle: number): void {
    const { particles } = moment;
    const { x, y } = this;
    const size = this.creature.boss ? 2 : 1;
    const shade = { flat: !moment.reducedMotion, fading: 1, scaleX: this.facing, vy: -22 };
    particles.add(pose, x, y, Colour.white, 260 * size ** 2, shade);
    particles.add("ring", x, middle, Colour.bone, 280 * size, { scaleX: size, scaleY: size });
    particles.burst("puff", x, middle, Colour.grey, 8 * size, 90 * size);
    particles.burst("chip", x, middle, Colour.bone, 10 * size, 140 * size);
    if (size > 1) particles.burst("twinkle", x, middle, Colour.gold, 24, 260);
    soundAt(moment, size > 1 ? "bossKill" : "kill", this);
    shake(moment, size ** 2 * 1.6);
  }

  private drawBody(moment: Moment, pose: Pose, frozen: boolean, move: Move | undefined): void {
    const { painter, atlas, timeMs, reducedMotion } = moment;
    const { x, y, facing } = this;
    const sinceHurtMs = timeMs - this.hurtAtMs;
    const squash = Math.max(0, 1 - sinceHurtMs / 140) * (this.kind.heavy ? 0.05 : 0.16);
    const [scaleX, scaleY] = [facing * (1 + squash), 1 - squash];
    painter.draw(Plane.creatures, pose, x, y).setScale(scaleX, scaleY);
    const coat = (colour: number, share: number) =>
      painter
        .silhouette(Plane.creatures, pose, x, y, colour)
        .setScale(scaleX, scaleY)
        .setAlpha(share);
    if (frozen) {
      coat(Colour.teal, 0.55);
      if (every(moment, 300, x * 7)) {
        moment.particles.add(
          "twinkle",
          x + between(-8, 8),
          between(this.top, y),
          Colour.white,
          400,
        );
      }
    } else if (this.stance === CreatureStance.windup && move) {
      const { windup } = DIFFICULTY_RULES[moment.state.world.difficulty];
      const progress = Math.min(1, this.stanceMs / (move.windupSteps * windup * STEP_MS));
      coat(Colour.gold, progress * 0.45);
      drawTelegraph(moment, this.kind, move, this, progress);
      if (this.creature.boss) drawBossAim(moment, this, move, this.creature.aim ?? 0, progress);
      painter
        .draw(Plane.text, atlas.effect("exclamation"), x, this.top - 7)
        .setTint(progress < 0.6 ? Colour.flame : Colour.white);
    }
    const isMidMove =
      this.stance === CreatureStance.windup || this.stance === CreatureStance.attack;
    if (isMidMove && move?.isFury) drawWard(moment, this, move);
    else if (this.stance === CreatureStance.open) drawDaze(moment, this);
    if (this.blows.isFlashing(timeMs) && !reducedMotion)
      coat(Colour.white, this.creature.boss ? 0.6 : 1);
  }
}
