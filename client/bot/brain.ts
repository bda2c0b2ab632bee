import { isInArena } from "../../shared/movement/arena.ts";
import { type Body, Mode } from "../../shared/movement/body.ts";
import { Button } from "../../shared/movement/buttons.ts";
import { distanceBetween, type Point, stepsIn } from "../../shared/movement/units.ts";
import { type Action, REACH } from "../../shared/protocol/actions.ts";
import { STEPS_PER_TICK } from "../../shared/protocol/messages.ts";
import { type Random, randomFrom } from "../../shared/random.ts";
import { type Strike, shouldJump, strikeAt } from "./combat.ts";
import { Dodger } from "./dodging.ts";
import {
  ambitions,
  type Detours,
  dullnessOf,
  type Errand,
  errandsNearby,
  errandTowards,
  shortcutToZeus,
} from "./errands.ts";
import { partysChoice } from "./friends.ts";
import { type Destination, Pilot, routeMapOf } from "./navigation/index.ts";
import { bestWeaponSlot, returnToLife, useSupplies } from "./pack.ts";
import { passageAction } from "./passage.ts";
import { cheapest, type Hands, type Senses, type Situation } from "./senses.ts";

interface Style extends Detours {
  takesQuests: boolean;
  skipsBosses?: boolean;
}

const STYLES = {
  /** Goes for every quest, fight and find. */
  thorough: { takesQuests: true, fightSteps: stepsIn(4), lootSteps: stepsIn(8) },
  /** Runs for the next boss, and stops only for what is in the way. */
  hasty: { takesQuests: false, fightSteps: stepsIn(0.6), lootSteps: stepsIn(0.8) },
  /** Runs for Zeus, and fights only the bosses that the exits ask for. */
  rushing: {
    takesQuests: false,
    skipsBosses: true,
    fightSteps: 0,
    lootSteps: stepsIn(1.5),
    shrineSteps: stepsIn(1),
  },
} satisfies Record<string, Style>;

export interface Personality {
  seed: string | number;
  style: keyof typeof STYLES;
  /** On average. Without it, the bot never saves by hand. */
  saveEverySeconds?: number;
}

/** Six decisions a second, which is about what a person makes. */
const THINK_STEPS = 10;
/** People tap the attack button; they do not hold it. */
const TAP_STEPS = 10;
const RETHINK_AMBITION_STEPS = stepsIn(2);
/** Long enough to see the result of an action before trying another. */
const ACTION_GAP_STEPS = 20;
const PATIENCE_STEPS = stepsIn(12);
const SHUN_STEPS = stepsIn(40);
const FALSE_STARTS = 6;
const REMEMBERED_STARTS = 30;
const DODGE_CHANCE = 0.35;

/** Plays the game from what a client sees. It knows nothing of how that gets here. */
export class Brain {
  private readonly random: Random;
  private readonly pilot = new Pilot();
  private readonly dodger = new Dodger();
  private readonly shunnedUntil = new Map<string, number>();
  /** Its own clock, because the room's starts again with the server. */
  private steps: number;
  private style: Style;
  private nextActionStep = 0;
  private nextSaveStep = 0;
  private destination: Destination | undefined;
  private errand: Errand | undefined;
  private strike: Strike | undefined;
  private situation: Situation | undefined;
  private recentStarts: string[] = [];
  private lastProgress = { step: 0, remaining: Infinity };

  constructor(
    private readonly senses: Senses,
    private readonly hands: Hands,
    private readonly personality: Personality,
  ) {
    this.style = STYLES[personality.style];
    this.random = randomFrom("bot", personality.seed);
    this.steps = this.random.int(0, THINK_STEPS - 1);
    this.planSave();
  }

  /** Call once before each step. */
  buttons = (): number => {
    const { body, level } = this.senses;
    const isElsewhere = this.situation?.body !== body || this.situation?.level !== level;
    if (++this.steps % THINK_STEPS === 0 || (this.situation && isElsewhere)) this.think();
    const { situation, strike, pilot, dodger, steps } = this;
    if (!situation) return 0;
    if (steps % STEPS_PER_TICK === 0) {
      let trial: Pilot | undefined;
      const course = (hero: Body) => {
        trial ??= pilot.copy();
        return this.steer(situation, hero, trial);
      };
      dodger.reconsider(situation, steps, course, this.errand?.at);
    }
    const isTapping = steps % TAP_STEPS < TAP_STEPS / 2;
    const attacks = isTapping ? (strike?.buttons ?? 0) : 0;
    const dodge = dodger.buttonsAt(steps);
    if (dodge === undefined) return attacks | this.steer(situation, situation.body, pilot);
    pilot.letGo();
    return dodge | (strike?.facing === situation.body.facing ? attacks : 0);
  };

  private steer({ map }: Situation, hero: Body, pilot: Pilot): number {
    const { strike, errand } = this;
    const holdsGround = strike && hero.mode === Mode.ground && !pilot.isLeaping(hero);
    if (!holdsGround) return pilot.buttons(map, hero, errand?.at);
    if (hero.facing === strike.facing) return 0;
    return strike.facing > 0 ? Button.right : Button.left;
  }

  private think(): void {
    const { state, member, sheet, stage, level, body } = this.senses;
    this.situation = undefined;
    if (!state || !member || !sheet) return;
    if (member.activity !== "playing") this.errand = undefined;
    if (member.activity === "dead") {
      // Out of lives, even a hasty bot goes back for better weapons.
      if (!sheet.canRespawn) this.style = STYLES.thorough;
      this.act(returnToLife(sheet));
    }
    if (member.activity === "won") this.act({ type: "leaveWinScreen" });
    if (member.activity === "passage") {
      this.act(passageAction(sheet.passage, state.step, this.random));
    }
    if (member.activity !== "playing" || !stage || !level || !body) return;
    const map = routeMapOf(level.grid);
    this.situation = {
      world: state.world,
      members: state.members,
      member,
      sheet,
      stage,
      level,
      map,
      body,
    };
    this.play(this.situation);
  }

  private play(situation: Situation): void {
    const { body, sheet, map } = situation;
    // In mid-leap the place under the hero says little about where it will be.
    if (map.places.of(body) || this.errand?.foe?.health === 0) this.chooseErrand(situation);
    const { foe, action, at } = this.errand ?? {};
    this.strike = foe && strikeAt(situation, foe);
    if (foe && !body.penned && shouldJump(situation) && this.random.chance(DODGE_CHANCE)) {
      this.pilot.hop(map, body);
    }

    const slot = this.strike?.slot ?? (foe ? 0 : bestWeaponSlot(sheet, false));
    const isThere = at && distanceBetween(body, at) < REACH * 0.8;
    this.act(
      (isThere ? action : undefined) ??
        useSupplies(situation, !this.strike ? "none" : foe?.boss ? "boss" : "foe") ??
        (slot && slot !== sheet.weaponSlot ? { type: "useSlot", slot } : undefined),
    );
    if (this.steps >= this.nextSaveStep) {
      this.hands.save();
      this.planSave();
    }
  }

  private chooseErrand(situation: Situation): void {
    const previousId = this.errand?.id;
    const costOf = ({ id, costSteps }: Errand) => {
      if ((this.shunnedUntil.get(id) ?? 0) > this.steps) return Infinity;
      return id === previousId ? costSteps / 2 : costSteps;
    };
    const { body, level } = situation;
    const nearby = [...errandsNearby(situation, this.style)].filter(
      ({ at }) => !body.penned || isInArena(level.grid, at),
    );
    const detour = cheapest(nearby, costOf);
    if (detour && detour.id !== previousId && !body.penned) this.countStart(detour);
    const errand = detour ?? this.travel(situation);
    this.errand = errand;
    if (errand && !(errand.foe?.boss && body.penned))
      this.watchProgress(situation, errand, errand.id !== previousId);
  }

  private travel(situation: Situation): Errand | undefined {
    const { world, level, body, map } = situation;
    const isDue = this.steps % RETHINK_AMBITION_STEPS === 0 || this.hasArrived(body);
    // No way leads from the daily Labyrinth to the climb.
    if (!world.run && (!this.destination || isDue)) {
      const open = this.style.skipsBosses
        ? shortcutToZeus(situation)
        : ambitions(world, this.style.takesQuests);
      this.destination = partysChoice(situation, open);
    }
    if (this.destination) return errandTowards(situation, this.destination);

    // Nothing is left to win, or this is the Labyrinth: wander from door to door.
    const door =
      level.doors.find(({ id }) => id === this.errand?.id) ??
      cheapest(this.random.shuffled(level.doors), (it) =>
        map.canReach(body, it) ? dullnessOf(it, world) : Infinity,
      );
    if (!door) return undefined;
    return { id: door.id, at: door, costSteps: 0, action: { type: "enterDoor", id: door.id } };
  }

  /** A detour may look short from here and long from half-way, which would have it pace for ever. */
  private countStart({ id, foe }: Errand): void {
    const attempt = `${id} ${foe?.health}`;
    this.recentStarts = [...this.recentStarts.slice(-REMEMBERED_STARTS), attempt];
    if (this.recentStarts.filter((each) => each === attempt).length < FALSE_STARTS) return;
    this.shunnedUntil.set(id, this.steps + SHUN_STEPS);
  }

  private hasArrived(body: Point): boolean {
    return !!this.errand && distanceBetween(body, this.errand.at) < REACH;
  }

  /** Gives up for a while on an errand that gets no nearer to done. */
  private watchProgress({ map, body }: Situation, { id, at, foe }: Errand, isNew: boolean): void {
    const remaining = (foe?.health ?? 0) * 1000 + Math.min(999, map.stepsBetween(body, at) / 10);
    if (isNew || remaining < this.lastProgress.remaining) {
      this.lastProgress = { step: this.steps, remaining };
    } else if (this.steps - this.lastProgress.step > PATIENCE_STEPS / (foe ? 1 : 3)) {
      for (const [old, until] of this.shunnedUntil) {
        if (until < this.steps) this.shunnedUntil.delete(old);
      }
      this.shunnedUntil.set(id, this.steps + SHUN_STEPS);
    }
  }

  private act(action: Action | undefined): void {
    if (!action || this.steps < this.nextActionStep) return;
    this.nextActionStep = this.steps + ACTION_GAP_STEPS;
    this.hands.act(action);
  }

  private planSave(): void {
    const { saveEverySeconds } = this.personality;
    const gapSteps = stepsIn(saveEverySeconds ?? 0);
    this.nextSaveStep = gapSteps ? this.steps + this.random.int(1, 2 * gapSteps) : Infinity;
  }
}
