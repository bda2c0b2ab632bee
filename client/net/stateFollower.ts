import { STEPS_PER_TICK } from "../../shared/protocol/messages.ts";
import { applyMoves, type Mover } from "../../shared/protocol/moves.ts";
import type { GameState } from "../../shared/protocol/state/game.ts";
import type { StageState } from "../../shared/protocol/state/stage.ts";
import { decodeTick, type Sync, type Tick } from "../../shared/protocol/tick.ts";

export function forEachMover(stage: StageState, visit: (mover: Mover) => void): void {
  stage.heroes.forEach(visit);
  stage.enemies.forEach(visit);
  stage.npcs.forEach(visit);
  stage.shots.forEach(visit);
}

/** Applies ticks to the schema state, and says when each is whole. */
export class StateFollower {
  private readonly movers: Mover[] = [];
  private awaitingPatch: Tick | undefined;

  constructor(
    private readonly state: GameState,
    private readonly onWhole: (sync: Sync | undefined) => void,
  ) {}

  onTick(bytes: Uint8Array): void {
    const tick = decodeTick(bytes);
    applyMoves(tick.moves, this.movers);
    if (tick.patchFollows) this.awaitingPatch = tick;
    else this.finish(tick);
  }

  /** Call after the schema has decoded anything. */
  onPatch(): void {
    const { movers, awaitingPatch } = this;
    movers.length = 0;
    for (const stage of this.state.stages.values()) {
      forEachMover(stage, (mover) => {
        movers[mover.track] = mover;
      });
    }
    this.awaitingPatch = undefined;
    if (awaitingPatch) this.finish(awaitingPatch);
  }

  private finish({ sync }: Tick): void {
    this.state.step = sync?.step ?? this.state.step + STEPS_PER_TICK;
    this.onWhole(sync);
  }
}
