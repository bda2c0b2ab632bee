import { MoveList, type Mover } from "../../../shared/protocol/moves.ts";

/** The movers of one stage, by track, and how they have moved in this tick. */
export class Tracks extends MoveList {
  readonly #motions: number[] = [];
  readonly #movers: (Mover | undefined)[] = [];

  /** Returns its track. */
  begin(mover: Mover, motion: number): number {
    let track = 0;
    while (this.#movers[track]) track++;
    this.#movers[track] = mover;
    this.#motions[track] = motion;
    mover.track = track;
    mover.motion = motion;
    return track;
  }

  moveTo(track: number, motion: number): void {
    const from = this.#motions[track] as number;
    if (motion === from) return;
    this.#motions[track] = motion;
    this.addMove(track, from, motion);
  }

  end(track: number): void {
    this.#movers[track] = undefined;
  }

  settle(): void {
    for (const [track, mover] of this.#movers.entries()) {
      if (mover) mover.motion = this.#motions[track] as number;
    }
  }
}
