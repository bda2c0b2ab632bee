import { FrameGate } from "../../../server/room/frameGate.ts";
import { documentOf } from "./promises.ts";

/** An open game behind the real gate, with one client who reports the gold that it is shown as saved. */
export class SimulatedRoom {
  readonly #state = { saveMark: "saved" };
  readonly #gate;
  readonly #client;

  constructor(
    readonly save,
    onShownAsSaved: (gold: number) => void,
    readonly hasGate: boolean,
  ) {
    let mark = "saved";
    this.#client = {
      canReadPatches: true,
      sendAhead() {
        mark = "turned";
      },
      release({ gold, newMark = mark }) {
        mark = newMark;
        if (mark === "saved") onShownAsSaved(gold);
      },
    };
    this.#gate = new FrameGate(save, this.#state, () => [this.#client]);
  }

  /** With `gold`, a tick with progress. */
  tick(gold?: number) {
    const { world } = this.save.live;
    const markBefore = this.#state.saveMark;
    if (gold !== undefined) {
      Object.assign(world, documentOf(gold).world);
      this.#gate.onProgress();
    }
    this.#gate.review();
    const { saveMark } = this.#state;
    const frame = { gold: world.gold, newMark: saveMark === markBefore ? undefined : saveMark };
    if (this.hasGate && this.#gate.isHolding) this.#gate.hold(this.#client, frame);
    else this.#client.release(frame);
  }
}
