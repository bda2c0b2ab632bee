import { Protocol } from "@colyseus/core";
import { Encoder } from "@colyseus/schema";
import { STEP_MS } from "../../shared/movement/units.ts";
import { STEPS_PER_TICK } from "../../shared/protocol/messages.ts";
import { GameState, type SaveMark } from "../../shared/protocol/state/game.ts";
import type { HeldSave } from "../durable/index.ts";

/** One client, as the gate sends to it. */
export interface Outlet {
  /** Whether its first full state has been sent, so that it can read a patch. */
  readonly canReadPatches: boolean;
  /** Bytes that were held, with their frame headers. */
  release(frames: Buffer): void;
  /** A message that overtakes those that are held. */
  sendAhead(message: Uint8Array): void;
}

/** The frames that wait for one commit. */
type Hold = { sinceMs: number; outlets: Outlet[]; frames: Buffer[] };

const MAX_HOLD_MS = 250;
/** A hold is looked at once a tick, so it has to end a tick early. */
const PATIENCE_MS = MAX_HOLD_MS - STEP_MS * STEPS_PER_TICK;

/**
 * Keeps the mark true: while it says Saved, no progress leaves the room before it is on the disk.
 * Frames wait in order, and only behind a tick with progress. If the disk is too slow for that, the
 * mark is turned first and play goes on.
 */
export class FrameGate {
  /** While this is true, every frame has to be given to `hold`. */
  isHolding = false;

  readonly #save: Pick<HeldSave, "commit" | "gate" | "status">;
  readonly #state: GameState;
  readonly #outlets: () => Outlet[];
  readonly #holds: Hold[] = [];
  /** Those whose full state is not among the held frames, and may say Saved. */
  #markable: Outlet[] = [];
  #mark: SaveMark = "saved";
  /** The last commit outlasted a hold. Holding for the next would only make play stutter. */
  #isDiskSlow = false;

  constructor(save: HeldSave, state: GameState, outlets: () => Outlet[]) {
    this.#save = save;
    this.#state = state;
    this.#outlets = outlets;
  }

  /** Call before anything is sent that shows the progress. */
  onProgress(): void {
    const hold: Hold = { sinceMs: performance.now(), outlets: [], frames: [] };
    if (this.#isDiskSlow && !this.#isTurned) this.#turn("behind");
    if (!this.#isTurned) {
      if (!this.isHolding) this.#markable = this.#readers();
      this.isHolding = true;
      this.#holds.push(hold);
    }
    this.#save.commit();
    this.#save.gate.pass(() => {
      this.#isDiskSlow = performance.now() - hold.sinceMs > MAX_HOLD_MS;
      if (this.#holds[0] === hold) this.#releaseFirst();
    });
  }

  /** Call once a tick, after `onProgress` if the tick has any. */
  review(): void {
    const { status, gate } = this.#save;
    if (status === "behind" || status === "failed") {
      if (this.#mark !== status) this.#turn(status);
    } else if (this.isHolding) {
      if (performance.now() - (this.#holds[0] as Hold).sinceMs > PATIENCE_MS) this.#turn("behind");
    } else if (this.#mark !== "saved" && gate.isOpen) {
      // Never in a patch that is held, which could arrive after the mark had turned again.
      this.#state.saveMark = this.#mark = "saved";
    }
  }

  /** A full state that is held can be neither overtaken nor changed, so it must not say Saved. */
  beforeFullState(): void {
    if (this.isHolding && this.#mark === "saved") this.#state.saveMark = this.#mark = "saving";
  }

  hold(outlet: Outlet, frames: Buffer): void {
    const last = this.#holds.at(-1) as Hold;
    last.outlets.push(outlet);
    last.frames.push(frames);
  }

  get #isTurned(): boolean {
    return this.#mark === "behind" || this.#mark === "failed";
  }

  #readers(): Outlet[] {
    return this.#outlets().filter(({ canReadPatches }) => canReadPatches);
  }

  #turn(mark: SaveMark): void {
    const patch = patchThatSets(mark);
    for (const outlet of this.isHolding ? this.#markable : this.#readers()) outlet.sendAhead(patch);
    this.#state.saveMark = this.#mark = mark;
    while (this.isHolding) this.#releaseFirst();
  }

  #releaseFirst(): void {
    const { outlets, frames } = this.#holds.shift() as Hold;
    this.isHolding = this.#holds.length > 0;
    for (const [index, outlet] of outlets.entries()) outlet.release(frames[index] as Buffer);
  }
}

const patches = new Map<SaveMark, Uint8Array>();

/** It changes one field of the root, so it fits any room's state at any time. */
function patchThatSets(mark: SaveMark): Uint8Array {
  if (!patches.has(mark)) {
    const state = new GameState();
    const encoder = new Encoder(state);
    encoder.discardChanges();
    state.saveMark = mark;
    patches.set(mark, Uint8Array.of(Protocol.ROOM_STATE_PATCH, ...encoder.encode()));
  }
  return patches.get(mark) as Uint8Array;
}
