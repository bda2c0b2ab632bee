import { findLevel } from "../../shared/content/levels/index.ts";
import type { Level } from "../../shared/content/levels/level.ts";
import type { Grid } from "../../shared/movement/grid.ts";
import { MAX_VIEW_LAG_STEPS } from "../../shared/protocol/input.ts";
import type { Welcome } from "../../shared/protocol/messages.ts";
import type { GameState, MemberState } from "../../shared/protocol/state/game.ts";
import type { StageState } from "../../shared/protocol/state/stage.ts";
import type { Sync } from "../../shared/protocol/tick.ts";
import { InputSender } from "./inputSender.ts";
import { Interpolation, type Moving, type Placement } from "./interpolation.ts";
import { type ButtonSource, Prediction } from "./prediction.ts";

/** The game as one connection sees it: its own hero a little ahead, the rest a little behind. */
export class PlayerView {
  readonly prediction: Prediction;
  level: Level | undefined;
  sync: Sync | undefined;
  private levelKey = "";
  private readonly sender: InputSender;
  private readonly interpolation = new Interpolation();

  constructor(
    readonly state: GameState,
    readonly welcome: Welcome,
    send: (bytes: Uint8Array) => void,
    nowMs: number,
  ) {
    this.sender = new InputSender(send);
    this.prediction = new Prediction(this.sender, state.step, nowMs);
  }

  get member(): MemberState | undefined {
    return this.state.members.get(this.welcome.memberId);
  }

  get stage(): StageState | undefined {
    return this.level && this.state.stages.get(this.level.id);
  }

  /** Call after each tick. */
  update(sync: Sync | undefined, nowMs: number): void {
    const {
      labyrinthSeed: seed,
      labyrinthMapSize: mapSize,
      labyrinthEdition: edition,
    } = this.state.world;
    const levelId = this.member?.level ?? "";
    const levelKey = `${levelId} ${mapSize} ${edition} ${seed}`;
    const relocated = levelKey !== this.levelKey;
    if (relocated)
      this.level = findLevel(levelId, {
        seed,
        mapSize,
        edition,
        endless: this.state.world.run !== undefined,
      });
    this.levelKey = levelKey;
    this.sync = sync ?? this.sync;
    if (sync) this.prediction.reconcile(sync, this.gridInPlay(), relocated);
    this.interpolation.observe(this.state.step, this.stage, nowMs);
  }

  advance(nowMs: number, buttons: ButtonSource): void {
    this.prediction.advance(nowMs, buttons, this.gridInPlay());
    this.interpolation.advance(nowMs);
    const lagSteps = Math.round(this.prediction.step - this.interpolation.step);
    this.sender.flush(nowMs, Math.max(0, Math.min(MAX_VIEW_LAG_STEPS, lagSteps)));
  }

  placeOf(entity: Moving): Placement {
    return this.interpolation.placeOf(entity, this.state.step);
  }

  private gridInPlay(): Grid | undefined {
    return !this.state.paused && this.member?.activity === "playing" ? this.level?.grid : undefined;
  }
}
