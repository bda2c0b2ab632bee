import { PASSAGE_NAME } from "../../shared/content/passage.ts";
import { ACTIONS, type Action, type Outcome } from "../../shared/protocol/actions.ts";
import { STEPS_PER_TICK } from "../../shared/protocol/messages.ts";
import type { Activity } from "../../shared/protocol/state/game.ts";
import type { SaveDocument } from "../durable/sections/index.ts";
import type { Command, TickResult } from "./commands.ts";
import { judgeRun, whyNotInRun } from "./daily/daily.ts";
import { isOver, isRunning } from "./daily/run.ts";
import type { Controls } from "./input/controls.ts";
import { takeCheckpoints } from "./party/heldCheckpoints.ts";
import { closeLapsedVote } from "./party/votes.ts";
import { hasCrossed, waitInPassage, withdrawFromPassage } from "./passage/passage.ts";
import { earlierOutcome, keepReceipt } from "./receipts/receipts.ts";
import type { LiveGame } from "./save.ts";
import { takeProgress } from "./saving/allSections.ts";
import type { Character, World } from "./state.ts";
import { accept, refuse } from "./system.ts";
import { HANDLERS } from "./systems.ts";
import { moveBody } from "./travel/position.ts";
import { enterStage, insertSorted, leaveStage, remove } from "./travel/stages.ts";

type Handler = (character: Character, action: Action, world: World) => Outcome;

const NOT_NOW: Record<Activity, string> = {
  playing: "You cannot do that now.",
  downed: "You cannot do that while you are down.",
  dead: "You cannot do that while you are dead.",
  won: "You cannot do that on the win screen.",
  passage: "You cannot do that in the Cyclops passage.",
};

export const NOT_HERE = refuse("You are not in this game.");
const NONE: readonly never[] = [];

export interface GameOptions {
  /** Allows the `tp` action. */
  debug?: boolean;
  /** The game that this one replaces in a room. Its clock runs on, and held buttons stay held. */
  previous?: Game;
}

/** The rules of one game. The same save and the same ticks always give the same result. */
export class Game {
  readonly world: World;
  readonly #live: LiveGame;
  readonly #inheritedControls: Map<string, Controls>;
  /** Those who have gone can no longer be compared, so their going counts as progress. */
  #hasLostMember = false;

  constructor(live: LiveGame, { debug = false, previous }: GameOptions = {}) {
    this.#live = live;
    this.world = live.world;
    this.world.debug = debug && !this.world.run;
    if (isRunning(this.world.run)) this.world.runLog.open();
    takeProgress(this.world);
    // A checkpoint may have been written during a vote, which is long over.
    if (previous) this.world.vote = null;
    this.world.clockStep = previous?.world.clockStep ?? 0;
    this.#inheritedControls = new Map(
      previous?.world.online.map(({ id, controls }) => [id, controls]),
    );
  }

  get paused(): boolean {
    const { online, run } = this.world;
    return (online.length === 1 && online[0]?.controls.wantsPause === true) || isOver(run);
  }

  /** The only way to change the game: carries out the commands in order, then makes the steps. */
  tick(commands: readonly Command[], steps = STEPS_PER_TICK): TickResult {
    if (isRunning(this.world.run)) this.world.runLog.tick(commands, steps);
    const outcomes: Outcome[] = [];
    for (const command of commands) outcomes.push(this.#carryOut(command));
    if (steps > 0) this.#makeSteps(steps);
    if (commands.length > 0) this.#judgeSaves(commands, outcomes);
    closeLapsedVote(this.world);
    judgeRun(this.world);
    const { notices, checkpoints, remarks, load } = this.world.outbox;
    this.world.outbox.load = undefined;
    const progress = takeProgress(this.world) || this.#hasLostMember;
    this.#hasLostMember = false;
    return {
      outcomes,
      notices: notices.length > 0 ? notices.splice(0) : NONE,
      checkpoints: checkpoints.length > 0 ? takeCheckpoints(this.world) : NONE,
      progress,
      load,
      remarks: remarks.length > 0 ? remarks.splice(0) : undefined,
    };
  }

  /** Empty for a member who is not online. */
  placeOf(memberId: string): string {
    const character = this.#online(memberId);
    return character?.activity === "passage" ? PASSAGE_NAME : (character?.stage.level.name ?? "");
  }

  capture(): SaveDocument {
    return this.#live.capture();
  }

  /** Undefined while the member is offline or in the Cyclops passage. */
  character(memberId: string): Character | undefined {
    return this.#live.character(memberId);
  }

  #online(memberId: string): Character | undefined {
    return this.world.online.find(({ id }) => id === memberId);
  }

  #carryOut(command: Command): Outcome {
    if (command.type === "settings") this.#applySettings(command);
    else if (command.type === "join") this.#join(command.memberId);
    else if (command.type === "expel") this.#expel(command.memberId);
    else {
      const character = this.#online(command.memberId);
      if (!character) return NOT_HERE;
      const { controls } = character;
      if (command.type === "act") return this.#act(character, command.action);
      if (command.type === "input") controls.receive(command.packet, command.arrivalStep);
      else if (command.type === "pause") controls.askForPause(command.wanted);
      else if (command.type === "leave") this.#leave(character);
    }
    return accept();
  }

  #applySettings({ npcsCanBeHurt, ownerId = "" }: Extract<Command, { type: "settings" }>): void {
    if (this.world.npcsCanBeHurt === npcsCanBeHurt && this.world.ownerId === ownerId) return;
    this.world.npcsCanBeHurt = npcsCanBeHurt;
    this.world.ownerId = ownerId;
    this.world.revision++;
  }

  #join(memberId: string): void {
    if (this.#online(memberId)) return;
    if (this.paused) this.world.online[0]?.controls.shelter();
    const character = this.#live.admit(memberId);
    character.controls = this.#inheritedControls.get(memberId) ?? character.controls;
    this.#inheritedControls.delete(memberId);
    insertSorted(this.world.online, character, ({ id }) => id);
    if (this.world.passages.has(memberId)) this.#discardForPassage(character);
    else enterStage(character, this.world);
  }

  #leave(character: Character): void {
    leaveStage(character, this.world);
    remove(this.world.online, character);
    this.#live.release(character.id);
    this.#hasLostMember = true;
  }

  #expel(memberId: string): void {
    if (!this.#live.characterIds().includes(memberId)) return;
    const online = this.#online(memberId);
    if (online) this.#leave(online);
    const character = this.#live.admit(memberId);
    for (const onExpel of this.world.hooks.onExpel) onExpel(character, this.world);
    this.#live.forget(memberId);
    this.#hasLostMember = true;
  }

  #act(character: Character, action: Action): Outcome {
    const { activity } = character;
    const earlier = earlierOutcome(this.world, character.id, action.once);
    if (earlier) return earlier;
    const reason = whyNotInRun(action, this.world);
    if (reason) return refuse(reason);
    if (!ACTIONS[action.type].sentWhile.includes(activity)) return refuse(NOT_NOW[activity]);
    const outcome = (HANDLERS[action.type] as Handler)(character, action, this.world);
    keepReceipt(this.world, character.id, action.once, outcome);

    const passage = this.world.passages.get(character.id);
    if (passage && activity !== "passage") this.#discardForPassage(character);
    else if (passage && hasCrossed(passage)) this.#rebuildAfterPassage(character);
    return outcome;
  }

  /** After the steps, because the checkpoint holds the game as they left it. */
  #judgeSaves(commands: readonly Command[], outcomes: Outcome[]): void {
    const { checkpoints } = this.world.outbox;
    commands.forEach((command, index) => {
      if (command.type !== "save" || !outcomes[index]?.ok) return;
      const { memberId } = command;
      const activity = this.#online(memberId)?.activity;
      if (this.world.run) outcomes[index] = refuse("A daily run saves itself as you play.");
      else if (activity === "dead") outcomes[index] = refuse("You cannot save while you are dead.");
      else if (activity === "downed")
        outcomes[index] = refuse("You cannot save while you are down.");
      else if (activity === "won") outcomes[index] = refuse("You cannot save on the win screen.");
      else if (!checkpoints.some(({ kind }) => kind === "manual")) {
        checkpoints.push({ kind: "manual", memberId, place: this.placeOf(memberId) });
      }
    });
  }

  #makeSteps(count: number): void {
    const { world, paused } = this;
    const { online, occupied, hooks } = world;
    for (const { controls, body, stage, activity } of online) {
      controls.beforeTick(
        body,
        stage.level.grid,
        activity === "playing" && !paused,
        world.clockStep,
      );
    }
    for (let made = 0; made < count; made++) {
      world.clockStep++;
      for (const { controls } of online) controls.beforeStep(world.clockStep);
      if (paused || online.length === 0) continue;
      world.playSteps++;
      for (const character of online) {
        if (character.activity === "playing") this.#stepCharacter(character);
      }
      for (const stage of occupied) {
        for (const stepStage of hooks.stepStage) stepStage(stage, world);
      }
    }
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
    character.controls = discarded.controls;
    online[online.indexOf(discarded)] = character;
    withdrawFromPassage(character, discarded, this.world);
    enterStage(character, this.world);
  }
}
