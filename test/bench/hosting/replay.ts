// Bots that replay a recording over bare sockets and decode almost nothing, so one core drives many.
import { STEP_MS } from "../../../shared/movement/units.ts";

/** Input leaves this early, as it does from a client that runs ahead of its server. */
const LEAD_STEPS = 5;

export class Tally {
  bytes = 0;
  patches = 0;
  requests = 0;
  /** Requests that were accepted or refused just as in the recording. */
  faithful = 0;
  doors = 0;
  drops = 0;
}

/**
 * Plays one track through a link: `input(step, buttons, changed)` for each step, and
 * `request(step, action)`, which resolves to whether it was accepted.
 */
export class Replayer {
  private step = 0;
  private buttons = 0;
  private nextChange = 0;
  private nextRequest = 0;
  private anchorStep = 0;
  private anchorMs = Infinity;
  // Players' screens are not in step with each other.
  private readonly lead = LEAD_STEPS + Math.random();
  link = null;
  /** Whether a full server has made it wait for its seat. */
  hasWaited = false;
  ticks = 0;
  firstTickAtMs = 0;

  constructor(
    private readonly track,
    readonly tally,
  ) {}

  countTick() {
    if (this.ticks++ === 0) this.firstTickAtMs = performance.now();
  }

  /** The server made this step of the recording at this moment. */
  anchor(step, nowMs) {
    this.anchorStep = step;
    this.anchorMs = nowMs;
  }

  advance(nowMs) {
    if (!this.link) return;
    const { changes, requests } = this.track;
    const serverStep = this.anchorStep + (nowMs - this.anchorMs) / STEP_MS;
    while (this.step + 1 <= serverStep + this.lead) {
      const changed = changes[this.nextChange]?.step === ++this.step;
      if (changed) this.buttons = changes[this.nextChange++].buttons;
      this.link.input(this.step, this.buttons, changed);
    }
    // Our server acts on a request before its next steps, so that one is sent on the patch before it.
    const dueStep = this.link.queuesRequests ? this.step : this.anchorStep;
    while (requests[this.nextRequest]?.step <= dueStep) void this.ask(requests[this.nextRequest++]);
  }

  async ask({ step, action, ok }) {
    const accepted = await this.link.request(step, action);
    this.tally.requests++;
    if (accepted === ok) this.tally.faithful++;
    if (accepted && action?.type === "enterDoor") this.tally.doors++;
    return accepted;
  }
}
