import { BODY_FIELDS, type Body, createBody } from "../../shared/movement/body.ts";
import type { Grid } from "../../shared/movement/grid.ts";
import { stepBody } from "../../shared/movement/stepBody.ts";
import { type Point, TILE } from "../../shared/movement/units.ts";
import type { Sync } from "../../shared/protocol/tick.ts";
import type { InputSender } from "./inputSender.ts";
import { StepClock } from "./stepClock.ts";

const HISTORY_STEPS = 256;
/** After a longer gap, such as a hidden tab, the steps between are skipped instead of run. */
const MAX_CATCH_UP_STEPS = 60;
const SMOOTHING_PER_STEP = 0.82;
const MAX_SMOOTHED_DISTANCE = 4 * TILE;

/** The buttons for this frame, or a function that is asked before each step. */
export type ButtonSource = number | (() => number);

/**
 * Runs the player's own body ahead of the server, far enough that a button change reaches the
 * server on the step it is stamped with. Both then make the same steps from the same buttons.
 */
export class Prediction {
  readonly body = createBody({ x: 0, y: 0 });
  step: number;
  /** Times that the server disagreed with no push, stun or other outside cause. */
  corrections = 0;

  private readonly clock = new StepClock(9, 0.5);
  private readonly history = new Uint16Array(HISTORY_STEPS);
  private readonly previous: Point = { x: 0, y: 0 };
  /** What is left to hide of the last correction. */
  private readonly error: Point = { x: 0, y: 0 };
  private buttons = 0;
  private fraction = 1;

  constructor(
    private readonly sender: InputSender,
    firstStep: number,
    nowMs: number,
  ) {
    this.step = firstStep;
    this.clock.guess(firstStep + 1, nowMs);
  }

  /** `grid` is undefined while the body stands still: paused, dead or away. */
  advance(nowMs: number, buttons: ButtonSource, grid: Grid | undefined): void {
    const clockStep = this.clock.read(nowMs);
    let dueStep = Math.ceil(clockStep);
    // A player's change takes its step a little early rather than miss this frame.
    if (dueStep === this.step && typeof buttons === "number" && buttons !== this.buttons) dueStep++;
    if (dueStep - this.step > MAX_CATCH_UP_STEPS) {
      this.step = dueStep - 1;
      this.history.fill(this.buttons);
    }
    while (this.step < dueStep) {
      this.makeStep(typeof buttons === "number" ? buttons : buttons(), grid);
    }
    this.fraction = Math.max(0, Math.min(1, clockStep - (this.step - 1)));
  }

  /** Restarts from the server's body and replays the buttons since. */
  reconcile(sync: Sync, grid: Grid | undefined, relocated: boolean): void {
    const sentAtMs = this.sender.acknowledge(sync.packet);
    if (sentAtMs !== undefined) this.clock.observe(sync.packetArrivalStep - 0.5, sentAtMs);
    const outsideCause = relocated || !grid || sync.body.revision !== this.body.revision;
    // The server replays a guess once the change arrives, and then agrees with us.
    if (!outsideCause && this.sender.serverGuessed(sync.step)) return;

    const before: Body = { ...this.body };
    const overtaken = sync.step > this.step;
    if (overtaken) this.history.fill(this.buttons);
    this.step = Math.max(this.step, sync.step);
    Object.assign(this.body, sync.body);
    for (let step = sync.step + 1; grid && step <= this.step; step++) {
      stepBody(this.body, this.history[step % HISTORY_STEPS] as number, grid);
    }
    if (BODY_FIELDS.every((field) => before[field] === this.body[field])) return;
    if (!outsideCause && !overtaken) this.corrections++;
    this.hideJump(before, relocated);
  }

  /** Where to draw the hero. */
  place(): Point {
    const { previous, body, error, fraction } = this;
    return {
      x: previous.x + (body.x - previous.x) * fraction + error.x,
      y: previous.y + (body.y - previous.y) * fraction + error.y,
    };
  }

  private makeStep(buttons: number, grid: Grid | undefined): void {
    this.history[++this.step % HISTORY_STEPS] = buttons;
    if (buttons !== this.buttons) this.sender.record({ step: this.step, buttons });
    this.buttons = buttons;
    this.previous.x = this.body.x;
    this.previous.y = this.body.y;
    if (grid) stepBody(this.body, buttons, grid);
    this.error.x *= SMOOTHING_PER_STEP;
    this.error.y *= SMOOTHING_PER_STEP;
  }

  private hideJump(before: Point, relocated: boolean): void {
    const { previous, body, error } = this;
    const visible =
      relocated || Math.hypot(body.x - before.x, body.y - before.y) > MAX_SMOOTHED_DISTANCE;
    for (const axis of ["x", "y"] as const) {
      const jump = body[axis] - before[axis];
      previous[axis] = visible ? body[axis] : previous[axis] + jump;
      error[axis] = visible ? 0 : error[axis] - jump;
    }
  }
}
