import { isWeapon } from "../../../shared/content/items.ts";
import { Button } from "../../../shared/movement/buttons.ts";
import { HeroStance, heroStanceOf, packMotion, poseOf } from "../../../shared/protocol/motion.ts";
import type { GameState } from "../../../shared/protocol/state/game.ts";
import { SheetState } from "../../../shared/protocol/state/sheet.ts";
import { AttackKind, Aura, HeroState } from "../../../shared/protocol/state/stage.ts";
import { weaponInHand } from "../../game/inventory/carrying.ts";
import { KNOCK_STUN_STEPS } from "../../game/life/health.ts";
import type { Character, World } from "../../game/state.ts";
import type { Track } from "./moves.ts";
import { fillSheet } from "./sheet.ts";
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

function attackOf({ attacksMade, lastAttackButton }: Character): number {
  const count = (attacksMade * 4) & 0xff;
  if (lastAttackButton === Button.attack) return count + AttackKind.basic;
  return count + (lastAttackButton === Button.special ? AttackKind.special : AttackKind.area);
}

function stanceOf({ activity, body }: Character): number {
  if (activity === "playing") return heroStanceOf(body);
  return activity === "dead" ? HeroStance.dead : HeroStance.idle;
}

/** One online member: their entry in the party, their sheet, and their hero on a stage. */
export class PlayerMirror {
  readonly #state: GameState;
  readonly #id: string;
  readonly #sheet = new SheetState();
  #character: Character | undefined;
  #revision = -1;
  /** How far the character's timers are behind the clock: it grows in a pause or a silence. */
  #stoppedSteps = 0;
  #hasTimers = false;
  #stage: StageMirror | undefined;
  #hero = new HeroState();
  #track: Track | undefined;
  #attack = 0;
  #auras = 0;
  #health = 0;
  #activity = "";

  constructor(state: GameState, id: string) {
    this.#state = state;
    this.#id = id;
    state.sheets.set(id, this.#sheet);
  }

  /** `stage` is nothing while the member is in the Cyclops passage. Returns whether it is another. */
  update(character: Character, stage: StageMirror | undefined, world: World, clockStep: number) {
    const moved = stage !== this.#stage;
    if (moved) this.#moveTo(stage);
    const stoppedSteps = clockStep - character.livedSteps;
    const changed = character !== this.#character || character.revision !== this.#revision;
    if (changed || (this.#hasTimers && stoppedSteps !== this.#stoppedSteps)) {
      this.#character = character;
      this.#revision = character.revision;
      this.#stoppedSteps = stoppedSteps;
      this.#hasTimers = fillSheet(this.#sheet, character, world, clockStep);
    }
    if (changed || moved) this.#dress(character);
    this.#pose(character);
    const { health, activity } = character;
    if (changed || moved || health !== this.#health || activity !== this.#activity) {
      this.#updateMember(character);
    }
    return moved;
  }

  remove(): void {
    this.#moveTo(undefined);
    this.#state.sheets.delete(this.#id);
  }

  /** A new object each time: clients cannot follow one that moves between collections. */
  #moveTo(stage: StageMirror | undefined): void {
    this.#stage?.state.heroes.delete(this.#id);
    this.#stage = stage;
    this.#hero = new HeroState();
    this.#track?.end();
    this.#track = stage?.moves.track(this.#hero);
    this.#attack = 0;
    this.#auras = 0;
    stage?.state.heroes.set(this.#id, this.#hero);
  }

  #dress(character: Character): void {
    const weapon = weaponInHand(character);
    this.#hero.weapon = weapon && isWeapon(weapon.kind) ? weapon.kind : "";
    this.#hero.weaponTier = weapon?.tier ?? 0;
    this.#hero.pet = character.activePet ?? "";
  }

  #pose(character: Character): void {
    const { x, y, facing } = character.body;
    this.#track?.moveTo(packMotion(x, y, poseOf(stanceOf(character), facing)));
    const attack = attackOf(character);
    const auras = aurasOf(character);
    if (attack !== this.#attack) this.#hero.attack = this.#attack = attack;
    if (auras !== this.#auras) this.#hero.auras = this.#auras = auras;
  }

  #updateMember({ stage, activity, health, stats }: Character): void {
    this.#health = health;
    this.#activity = activity;
    const { maxHealth } = stats;
    this.#state.members
      .get(this.#id)
      ?.assign({ level: stage.level.id, activity, health, maxHealth });
  }
}
