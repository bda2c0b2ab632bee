import { $values, type Schema } from "@colyseus/schema";
import { type Mover, writeMove } from "../../../shared/protocol/moves.ts";
import type { StageState } from "../../../shared/protocol/state/stage.ts";

/** Keeps one mover's `motion` up to date, on the server and on its clients. */
export class Track {
  #motion: number | undefined;
  /** Where the schema keeps its fields, `motion` first. A write here enters no patch. */
  readonly #fields: number[];

  constructor(
    private readonly moves: Moves,
    private readonly state: Mover & Schema,
    private readonly number: number,
  ) {
    state.track = number;
    this.#fields = Reflect.get(state, $values);
  }

  /** At most once a patch. */
  moveTo(motion: number): void {
    const from = this.#motion;
    if (motion === from) return;
    this.#motion = motion;
    if (from === undefined) {
      this.state.motion = motion;
      return;
    }
    writeMove(this.moves.codes, this.number, from, motion);
    // For a client that sees this stage for the first time.
    this.#fields[0] = motion;
  }

  end(): void {
    this.moves.isTaken[this.number] = false;
  }
}

/** The writer of one stage's `moves`; shared/protocol/moves.ts has the format. */
export class Moves {
  codes: number[] = [];
  readonly isTaken: boolean[] = [];
  #written = "";

  constructor(private readonly stage: StageState) {}

  track(state: Mover & Schema): Track {
    let number = 0;
    while (this.isTaken[number]) number++;
    this.isTaken[number] = true;
    return new Track(this, state, number);
  }

  /** Call once a patch, after every move. */
  write(): void {
    const moves = String.fromCharCode(...this.codes);
    this.codes = [];
    if (moves !== this.#written) this.stage.moves = this.#written = moves;
  }
}
