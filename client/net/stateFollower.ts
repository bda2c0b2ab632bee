import { STEPS_PER_PATCH } from "../../shared/protocol/messages.ts";
import { applyMoves, type Mover } from "../../shared/protocol/moves.ts";
import type { GameState } from "../../shared/protocol/state/game.ts";
import type { StageState } from "../../shared/protocol/state/stage.ts";

export function forEachMover(stage: StageState, visit: (mover: Mover) => void): void {
  stage.heroes.forEach(visit);
  stage.enemies.forEach(visit);
  stage.npcs.forEach(visit);
  stage.shots.forEach(visit);
}

/** Brings up to date the two things that patches only imply: the step, and where movers are. */
export class StateFollower {
  private hasFullState = false;
  private stage: StageState | undefined;
  private readonly movers: Mover[] = [];

  /** Call after the full state and after every patch. */
  follow(state: GameState): void {
    if (this.hasFullState) state.step += STEPS_PER_PATCH;
    this.hasFullState = true;

    const [stage] = state.stages.values();
    const { movers } = this;
    if (stage && stage === this.stage) applyMoves(stage.moves, movers);
    this.stage = stage;
    movers.length = 0;
    if (!stage) return;
    forEachMover(stage, (mover) => {
      movers[mover.track] = mover;
    });
  }
}
