import { PASSAGE_NAME } from "../../shared/content/passage.ts";
import type { Action, Outcome } from "../../shared/protocol/actions.ts";
import type { Activity } from "../../shared/protocol/state/game.ts";
import type { SaveDocument } from "../durable/sections/index.ts";
import { hasCrossed, waitInPassage, withdrawFromPassage } from "./passage/passage.ts";
import { type LiveGame, SYSTEMS } from "./save.ts";
import { type Character, type Outbox, type World, worldProgressed } from "./state.ts";
import { type ActionHandlers, refuse } from "./system.ts";
import { moveBody } from "./travel/position.ts";
import { enterStage, insertSorted, leaveStage, remove } from "./travel/stages.ts";

type Handler = (character: Character, action: Action, world: World) => Outcome;

const HANDLERS: ActionHandlers = Object.assign({}, ...SYSTEMS.map(({ actions }) => actions));

/** Every other action is for a character who is playing. */
const ACTIVITY_FOR: Partial<Record<Action["type"], Activity>> = {
  respawn: "dead",
  tryAgain: "dead",
  leaveWinScreen: "won",
  endCutscene: "passage",
  stopMarker: "passage",
};

const NOT_NOW: Record<Activity, string> = {
  playing: "You cannot do that now.",
  dead: "You cannot do that while you are dead.",
  won: "You cannot do that on the win screen.",
  passage: "You cannot do that in the Cyclops passage.",
};

const NOT_HERE = "You are not in this game.";

/** The rules of one game. The same save, joins, inputs and actions always give the same result. */
export class Game {
  readonly world: World;
  readonly outbox: Outbox;
  readonly #live: LiveGame;

  constructor(live: LiveGame, { debug = false }: { debug?: boolean } = {}) {
    this.#live = live;
    this.world = live.world;
    this.outbox = live.world.outbox;
    this.world.debug = debug;
  }

  join(memberId: string): void {
    if (this.#online(memberId)) return;
    if (!this.#live.characterIds().includes(memberId)) this.outbox.progress = true;
    const character = this.#live.admit(memberId);
    insertSorted(this.world.online, character, ({ id }) => id);
    if (this.world.passages.has(memberId)) this.#discardForPassage(character);
    else enterStage(character, this.world);
  }

  /** The character, and the fight that it leaves, wait in the save as they are. */
  leave(memberId: string): void {
    const character = this.#online(memberId);
    if (!character) return;
    leaveStage(character, this.world);
    remove(this.world.online, character);
    this.#live.release(memberId);
  }

  /** Forgets a member's character, online or not. Its belongings drop where it stood. */
  expel(memberId: string): void {
    if (!this.#live.characterIds().includes(memberId)) return;
    this.leave(memberId);
    const character = this.#live.admit(memberId);
    for (const onExpel of this.world.hooks.onExpel) onExpel(character, this.world);
    this.#live.forget(memberId);
    this.outbox.progress = true;
  }

  step(clockStep = this.world.clockStep + 1): void {
    const { world } = this;
    const { online, occupied, hooks } = world;
    world.clockStep = clockStep;
    if (online.length === 0) return;
    world.playSteps++;
    for (const character of online) {
      if (character.activity === "playing") this.#stepCharacter(character);
      character.controls.pressed = 0;
    }
    for (const stage of occupied) {
      for (const stepStage of hooks.stepStage) stepStage(stage, world);
    }
  }

  act(memberId: string, action: Action): Outcome {
    const character = this.#online(memberId);
    if (!character) return refuse(NOT_HERE);
    const { activity } = character;
    if (activity !== (ACTIVITY_FOR[action.type] ?? "playing")) return refuse(NOT_NOW[activity]);
    const outcome = (HANDLERS[action.type] as Handler)(character, action, this.world);

    const passage = this.world.passages.get(memberId);
    if (passage && activity !== "passage") this.#discardForPassage(character);
    else if (passage && hasCrossed(passage)) this.#rebuildAfterPassage(character);
    return outcome;
  }

  whyCannotSave(memberId: string): string | undefined {
    const activity = this.#online(memberId)?.activity;
    if (activity === "dead") return "You cannot save while you are dead.";
    if (activity === "won") return "You cannot save on the win screen.";
    return activity ? undefined : NOT_HERE;
  }

  /** Empty for a member who is not online. */
  placeOf(memberId: string): string {
    const character = this.#online(memberId);
    return character?.activity === "passage" ? PASSAGE_NAME : (character?.stage.level.name ?? "");
  }

  setNpcsCanBeHurt(flag: boolean): void {
    if (this.world.npcsCanBeHurt === flag) return;
    this.world.npcsCanBeHurt = flag;
    worldProgressed(this.world);
  }

  capture(): SaveDocument {
    return this.#live.capture();
  }

  /** Nothing while the member is offline or in the Cyclops passage. */
  character(memberId: string): Character | undefined {
    return this.#live.character(memberId);
  }

  /** Whether `character` would still return this one. Quicker than asking it. */
  isInPlay(character: Character | undefined): boolean {
    return !!character && character.activity !== "passage" && this.world.online.includes(character);
  }

  #online(memberId: string): Character | undefined {
    return this.world.online.find(({ id }) => id === memberId);
  }

  #stepCharacter(character: Character): void {
    moveBody(character, this.world);
    if (character.controls.silent) return;
    character.livedSteps++;
    for (const stepCharacter of this.world.hooks.stepCharacter) {
      if (character.activity !== "playing") return;
      stepCharacter(character, this.world);
    }
  }

  /** The snapshot is the character's entry in the save. What stays online is only shown. */
  #discardForPassage(character: Character): void {
    leaveStage(character, this.world);
    this.#live.release(character.id);
    waitInPassage(character, this.world);
  }

  #rebuildAfterPassage(discarded: Character): void {
    const { online } = this.world;
    const character = this.#live.admit(discarded.id);
    online[online.indexOf(discarded)] = character;
    withdrawFromPassage(character, discarded, this.world);
    enterStage(character, this.world);
  }
}
