import { PIXEL } from "../../../shared/movement/units.ts";
import {
  FACING_LEFT,
  HeroStance,
  heroStanceOf,
  stanceOf,
} from "../../../shared/protocol/motion.ts";
import type { MemberState } from "../../../shared/protocol/state/game.ts";
import { AttackKind, type HeroState } from "../../../shared/protocol/state/stage.ts";
import { playSound } from "../../audio/index.ts";
import { Colour } from "../colours.ts";
import { drawNameTag } from "../guides/nameTags.ts";
import type { Moment } from "../moment.ts";
import { type Bearing, HeroFigure } from "./heroFigure.ts";
import { OwnAttacks } from "./ownAttacks.ts";
import type { OwnShots } from "./ownShots.ts";
import { Roster } from "./roster.ts";

export class Heroes {
  private readonly roster = new Roster<HeroState, { figure: HeroFigure; attack: number }>();
  private readonly ownAttacks = new OwnAttacks();
  private shieldHits = 0;
  private jumps: number | undefined;

  constructor(private readonly ownShots: OwnShots) {}

  draw(moment: Moment): void {
    const { stage, session } = moment;
    stage.heroes.forEach((hero, memberId) => {
      if (memberId !== session.memberId)
        this.drawFriend(moment, hero, moment.state.members.get(memberId));
    });
    // Last, so that the player is never hidden behind a friend.
    const hero = stage.heroes.get(session.memberId);
    if (hero && session.member) this.drawOwn(moment, hero, session.member);
    this.roster.sweep();
  }

  private entryOf(hero: HeroState, member: MemberState, own: boolean) {
    return this.roster.of(hero, () => ({
      figure: new HeroFigure(hero, member, own),
      attack: hero.attack,
    }));
  }

  private drawOwn(moment: Moment, hero: HeroState, member: MemberState): void {
    const { body, sheet, state, session, buttons } = moment;
    const acts = member.activity === "playing" && !state.paused && session.status === "playing";
    const armed = acts && body.stunSteps === 0;
    const attack = armed ? this.ownAttacks.started(session.step, buttons, sheet) : undefined;
    const restingStance = member.health === 0 ? HeroStance.dead : HeroStance.idle;
    const stance = member.activity === "playing" ? heroStanceOf(body) : restingStance;
    const leaps = stance === HeroStance.jump && body.jumps !== (this.jumps ?? body.jumps);
    this.jumps = body.jumps;
    if (sheet.shieldHits < this.shieldHits) {
      moment.particles.add("ring", moment.hero.x, moment.hero.y - 12, Colour.grey, 220);
      playSound("block");
    }
    this.shieldHits = sheet.shieldHits;
    const bearing: Bearing = { ...moment.hero, stance, facing: body.facing, attack, leaps };
    this.entryOf(hero, member, true).figure.draw(moment, bearing);
    if (attack === AttackKind.basic) this.ownShots.fire(moment, hero);
    if (moment.stage.heroes.size > 1) drawNameTag(moment, member, bearing.x, bearing.y);
  }

  private drawFriend(moment: Moment, hero: HeroState, member: MemberState | undefined): void {
    if (!member) return;
    const entry = this.entryOf(hero, member, false);
    const place = moment.session.placeOf(hero);
    const [x, y] = [place.x / PIXEL, place.y / PIXEL];
    entry.figure.draw(moment, {
      x,
      y,
      stance: stanceOf(place.pose),
      facing: place.pose & FACING_LEFT ? -1 : 1,
      attack: hero.attack === entry.attack ? undefined : hero.attack % 4,
      leaps: false,
    });
    entry.attack = hero.attack;
    drawNameTag(moment, member, x, y);
  }
}
