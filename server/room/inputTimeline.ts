import { type Body, createBody } from "../../shared/movement/body.ts";
import type { Grid } from "../../shared/movement/grid.ts";
import { stepBody } from "../../shared/movement/stepBody.ts";
import { STEPS_PER_SECOND } from "../../shared/movement/units.ts";
import type { ButtonChange } from "../../shared/protocol/input.ts";

/** One a tick, so a change can arrive 300 ms late and still count from its own step. */
const KEPT_MARKS = 6;
const KEPT_STEPS = 32;
const MAX_QUEUED_CHANGES = 64;
const MAX_EARLY_STEPS = STEPS_PER_SECOND / 2;

/** A body as it stood after a step. */
interface Mark {
  step: number;
  body: Body;
}

/**
 * One player's buttons, step by step. The body makes exactly one step per room step whatever
 * arrives, so sending faster gains nothing. Until a change arrives the old buttons are assumed;
 * when one arrives late, the body is put back and those steps are made again.
 */
export class InputTimeline {
  private held = 0;
  private pressed = 0;
  private lastChangeStep = 0;
  private readonly queue: ButtonChange[] = [];
  private readonly history = new Array<number>(KEPT_STEPS).fill(0);
  /** Oldest first. */
  private readonly marks: Mark[] = [];
  private markedBody: Body | undefined;

  receive(changes: ButtonChange[], currentStep: number): void {
    for (const change of changes) {
      change.step = Math.min(change.step, currentStep + MAX_EARLY_STEPS);
      if (this.queue.push(change) > MAX_QUEUED_CHANGES) this.queue.shift();
    }
  }

  /** At most one change takes effect a step, so a late tap is still a press and then a release. */
  buttonsFor(step: number): number {
    const change = this.queue[0];
    if (change !== undefined && change.step <= step) {
      this.queue.shift();
      this.pressed |= change.buttons & ~this.held;
      this.held = change.buttons;
      this.lastChangeStep = step;
    }
    this.history[step % KEPT_STEPS] = this.held;
    return this.held;
  }

  /** The buttons that went down since the last call, replayed steps included. */
  takePresses(): number {
    const { pressed } = this;
    this.pressed = 0;
    return pressed;
  }

  /** Call before each tick in which the body moves, with the step that it last made. */
  catchUp(body: Body, grid: Grid, lastStep: number): void {
    const newest = this.marks.at(-1);
    // Nothing is replayed across a hit, a door or a rollback: those have had their effects.
    if (body !== this.markedBody || newest?.body.revision !== body.revision) this.interrupt();
    this.markedBody = body;
    const lateStep = this.queue[0]?.step;
    if (lateStep !== undefined && lateStep <= lastStep) this.replay(body, grid, lateStep, lastStep);

    const mark = this.marks.length < KEPT_MARKS ? undefined : this.marks.shift();
    const kept = mark ?? { step: 0, body: createBody(body) };
    kept.step = lastStep;
    Object.assign(kept.body, body);
    this.marks.push(kept);
  }

  /** Call for a tick in which the body does not move. */
  interrupt(): void {
    this.marks.length = 0;
  }

  private replay(body: Body, grid: Grid, lateStep: number, lastStep: number): void {
    let index = Math.max(
      0,
      this.marks.findLastIndex((mark) => mark.step < lateStep),
    );
    const start = this.marks[index];
    if (!start) return;
    Object.assign(body, start.body);
    for (let step = start.step + 1; step <= lastStep; step++) {
      const settled = step <= this.lastChangeStep;
      const buttons = settled ? (this.history[step % KEPT_STEPS] as number) : this.buttonsFor(step);
      stepBody(body, buttons, grid);
      const passed = this.marks[index + 1];
      if (passed?.step === step) {
        Object.assign(passed.body, body);
        index++;
      }
    }
  }
}
