import { isWeapon } from "../../../shared/content/items.ts";
import { DOWNED } from "../../../shared/content/party.ts";
import { CHARACTER_FIELDS, namesSeenBy } from "../../../shared/fields.ts";
import { STEPS_PER_SECOND } from "../../../shared/movement/units.ts";
import { HeroStance, heroStanceOf, packMotion, poseOf } from "../../../shared/protocol/motion.ts";
import type { GameState } from "../../../shared/protocol/state/game.ts";
import { Aura, HeroState } from "../../../shared/protocol/state/stage.ts";
import { weaponInHand } from "../../game/inventory/carrying.ts";
import { KNOCK_STUN_STEPS } from "../../game/life/health.ts";
import type { Character, Passage, Stage, World } from "../../game/state.ts";
import { copyFields } from "./fill.ts";
import { SheetMirror } from "./sheet.ts";
import type { StageMirror } from "./stage.ts";

function aurasOf(character: Character): number {
  return (
    (character.shieldSteps + character.shieldHits > 0 ? Aura.shield : 0) |
    (character.ballisticShieldSteps > 0 ? Aura.ballisticShield : 0) |
    (character.buffs.length > 0 ? Aura.buffed : 0) |
    (character.regenSteps > 0 ? Aura.regenerating : 0) |
    (character.protectedSteps > 0 || character.controls.silent ? Aura.protected : 0) |
    (character.body.stunSteps > KNOCK_STUN_STEPS ? Aura.petrified : 0)
  );
}

const SHOWN_FIELDS = namesSeenBy(CHARACTER_FIELDS, "party");

const attackOf = ({ attacksMade, lastAttackKind }: Character) =>
  ((attacksMade * 4) & 0xff) + lastAttackKind;

function stanceOf({ activity, body, health }: Character): number {
  if (activity === "playing") return heroStanceOf(body);
  return health === 0 ? HeroStance.dead : HeroStance.idle;
}

const motionOf = (character: Character): number =>
  packMotion(
    character.body.x,
    character.body.y,
    poseOf(stanceOf(character), character.body.facing),
  );

/** Undefined while the member is in the Cyclops passage. */
const stageOf = ({ activity, stage }: Character): Stage | undefined =>
  activity === "passage" ? undefined : stage;

/** One online member: their entry in the party, their sheet, and their hero on a stage. */
export class PlayerMirror {
  stage: StageMirror | undefined;
  character: Character;
  #revision = -1;
  /** How far the character's timers are behind the clock: it grows in a pause or a silence. */
  #stoppedSteps = 0;
  #hasTimers = false;
  #cooldownSteps = 0;
  #passage: Passage | undefined;
  #sheltered = false;
  #track = 0;
  #attack = 0;
  #auras = 0;
  #health = 0;
  #activity = "";
  #hero = new HeroState();
  readonly id: string;
  readonly sheet = new SheetMirror();
  readonly #state: GameState;

  constructor(state: GameState, character: Character) {
    this.#state = state;
    this.character = character;
    this.id = character.id;
    state.sheets.set(this.id, this.sheet.state);
  }

  follows(character: Character): boolean {
    return character === this.character && stageOf(character) === this.stage?.source;
  }

  follow(character: Character, stages: readonly StageMirror[]): void {
    const stage = stages.find(({ source }) => source === stageOf(character));
    if (character !== this.character || stage !== this.stage) this.#revision = -1;
    this.character = character;
    if (stage !== this.stage) this.#moveTo(stage);
  }

  update(world: World, clockStep: number): void {
    const character = this.character;
    const stoppedSteps = clockStep - character.livedSteps;
    const passage = character.activity === "passage" ? world.passages.get(this.id) : undefined;
    // The client counts cooldowns down by itself, and needs to hear only of one that begins.
    const cooldownSteps = character.specialCooldownSteps + character.areaCooldownSteps;
    const { sheltered } = character.controls;
    const changed =
      character.revision !== this.#revision ||
      passage !== this.#passage ||
      sheltered !== this.#sheltered ||
      cooldownSteps > this.#cooldownSteps;
    this.#passage = passage;
    this.#sheltered = sheltered;
    this.#cooldownSteps = cooldownSteps;
    if (changed || (this.#hasTimers && stoppedSteps !== this.#stoppedSteps)) {
      this.#revision = character.revision;
      this.#stoppedSteps = stoppedSteps;
      this.#hasTimers = this.sheet.fill(character, world, clockStep);
    }
    if (changed) this.#dress(character);
    this.#pose(character);
    const { health, activity } = character;
    if (
      changed ||
      health !== this.#health ||
      activity !== this.#activity ||
      activity === "downed"
    ) {
      this.#updateMember(character);
    }
  }

  settle(): void {
    this.#hero.attack = this.#attack;
    this.#hero.auras = this.#auras;
  }

  remove(): void {
    this.#moveTo(undefined);
    this.#state.sheets.delete(this.id);
  }

  /** A new object each time: clients cannot follow one that moves between collections. */
  #moveTo(stage: StageMirror | undefined): void {
    this.stage?.state.heroes.delete(this.id);
    this.stage?.moves.end(this.#track);
    this.stage = stage;
    if (!stage) return;
    this.#hero = new HeroState();
    this.#track = stage.moves.begin(this.#hero, motionOf(this.character));
    this.#attack = attackOf(this.character);
    this.#auras = aurasOf(this.character);
    this.settle();
    stage.state.heroes.set(this.id, this.#hero);
  }

  #dress(character: Character): void {
    const weapon = weaponInHand(character);
    this.#hero.weapon = weapon && isWeapon(weapon.kind) ? weapon.kind : "";
    this.#hero.weaponTier = weapon?.tier ?? 0;
    this.#hero.pet = character.activePet ?? "";
  }

  #pose(character: Character): void {
    const moves = this.stage?.moves;
    moves?.moveTo(this.#track, motionOf(character));
    const attack = attackOf(character);
    const auras = aurasOf(character);
    if (attack === this.#attack && auras === this.#auras) return;
    this.#attack = attack;
    this.#auras = auras;
    moves?.addFlair(this.#track, attack, auras);
  }

  #updateMember(character: Character): void {
    const { stage, activity, health, stats } = character;
    this.#health = health;
    this.#activity = activity;
    const member = this.#state.members.get(this.id);
    if (!member) return;
    copyFields(member, character, SHOWN_FIELDS);
    member.level = stage.level.id;
    member.activity = activity;
    member.health = health;
    member.maxHealth = stats.maxHealth;
    member.downedSeconds = Math.ceil(character.downedSteps / STEPS_PER_SECOND);
    member.revivedTenths = Math.ceil((10 * character.revivedSteps) / DOWNED.reviveSteps);
  }
}
