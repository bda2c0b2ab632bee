import { type Body, createBody } from "../../../shared/movement/body.ts";
import type { Grid } from "../../../shared/movement/grid.ts";
import { stepBody } from "../../../shared/movement/stepBody.ts";
import { STEPS_PER_SECOND } from "../../../shared/movement/units.ts";
import type { ButtonChange } from "../../../shared/protocol/input.ts";

/** A change can arrive 300 ms late and still count from its own step. */
const MAX_LATE_STEPS = 18;
/** Reaches back to the older mark. */
const KEPT_STEPS = 64;
const MAX_QUEUED_CHANGES = 64;
const MAX_EARLY_STEPS = STEPS_PER_SECOND / 2;
/** Over a year of steps. Infinity would make the field a boxed number. */
const NEVER = 2 ** 31 - 1;

/** A body as it stood after a step. */
interface Mark {
  step: number;
  body: Body;
}

const emptyMark = (): Mark => ({ step: 0, body: createBody({ x: 0, y: 0 }) });

/**
 * One player's buttons, step by step. The body makes exactly one step per room step whatever
 * arrives, so sending faster gains nothing. Until a change arrives the old buttons are assumed;
 * when one arrives late, the body is put back and those steps are made again.
 */
export class InputTimeline {
  /** Counts the changes that took effect later than their client predicted. */
  missedSteps = 0;
  private held = 0;
  private pressed = 0;
  private lastChangeStep = 0;
  /** The step of the first queued change. Most steps then need no look at the queue. */
  private dueStep = NEVER;
  private readonly queue: ButtonChange[] = [];
  /** The buttons of each step up to the last change. */
  private readonly history = new Array<number>(KEPT_STEPS).fill(0);
  // Copying a body costs more than stepping it, so only two are kept, far apart.
  private older = emptyMark();
  private newer = emptyMark();
  private markedBody: Body | undefined;
  private markedRevision = 0;
  private markDueStep = 0;

  receive(changes: ButtonChange[], currentStep: number): void {
    for (const { step, buttons } of changes) {
      const early = Math.min(step - currentStep, MAX_EARLY_STEPS);
      if (early < -MAX_LATE_STEPS) this.missedSteps++;
      const change = { step: currentStep + Math.max(early, -MAX_LATE_STEPS), buttons };
      if (this.queue.push(change) > MAX_QUEUED_CHANGES) this.queue.shift();
    }
    this.dueStep = this.queue[0]?.step ?? NEVER;
  }

  /** At most one change takes effect a step, so a late tap is still a press and then a release. */
  buttonsFor(step: number): number {
    if (this.dueStep <= step) this.applyChange(step);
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
    // Nothing is replayed across a hit, a door or a rollback: those have had their effects.
    if (body !== this.markedBody || body.revision !== this.markedRevision) {
      this.markedBody = body;
      this.markedRevision = body.revision;
      this.mark(body, lastStep);
      this.mark(body, lastStep);
      return;
    }
    if (this.dueStep <= lastStep) this.replay(body, grid, this.dueStep, lastStep);
    if (lastStep >= this.markDueStep) this.mark(body, lastStep);
  }

  /** Call for a tick in which the body does not move. */
  interrupt(): void {
    this.markedBody = undefined;
  }

  private applyChange(step: number): void {
    const change = this.queue.shift();
    this.dueStep = this.queue[0]?.step ?? NEVER;
    if (!change) return;
    if (change.step < step) this.missedSteps++;
    for (let past = Math.max(this.lastChangeStep, step - KEPT_STEPS) + 1; past < step; past++) {
      this.history[past % KEPT_STEPS] = this.held;
    }
    this.history[step % KEPT_STEPS] = change.buttons;
    this.pressed |= change.buttons & ~this.held;
    this.held = change.buttons;
    this.lastChangeStep = step;
  }

  private mark(body: Body, step: number): void {
    // Reused: a new one would live just long enough to be moved to the old generation.
    [this.older, this.newer] = [this.newer, this.older];
    this.newer.step = step;
    Object.assign(this.newer.body, body);
    this.markDueStep = step + MAX_LATE_STEPS;
  }

  private replay(body: Body, grid: Grid, lateStep: number, lastStep: number): void {
    const { older, newer } = this;
    const start = newer.step < lateStep ? newer : older;
    Object.assign(body, start.body);
    for (let step = start.step + 1; step <= lastStep; step++) {
      const settled = step <= this.lastChangeStep;
      const buttons = settled ? (this.history[step % KEPT_STEPS] as number) : this.buttonsFor(step);
      stepBody(body, buttons, grid);
      if (step === newer.step) Object.assign(newer.body, body);
    }
  }
}
