import { type Body, createBody } from "../../shared/movement/body.ts";
import type { Grid } from "../../shared/movement/grid.ts";
import { STEPS_PER_SECOND } from "../../shared/movement/units.ts";
import type { InputPacket } from "../../shared/protocol/input.ts";
import type { Sync } from "../../shared/protocol/tick.ts";
import { InputTimeline } from "./inputTimeline.ts";

const SILENCE_STEPS = STEPS_PER_SECOND;
const SYNC_EVERY_STEPS = STEPS_PER_SECOND;

/** The part of a character that a seat drives. */
export interface Driven {
  body: Body;
  activity: string;
  stage: { level: { grid: Grid } };
  controls: { held: number; pressed: number; viewLagSteps: number; silent: boolean };
}

/** One connected player's input on its way in, and their body's state on its way back. */
export class Seat {
  private readonly timeline = new InputTimeline();
  private character: Driven | undefined;
  private packet = -1;
  private viewLagSteps = 0;
  private heardStep: number;
  private moving = false;
  private syncDueStep = 0;
  private syncedBody = createBody({ x: 0, y: 0 });
  private syncedRevision = 0;

  constructor(step: number) {
    this.heardStep = step;
  }

  receive(packet: InputPacket, arrivalStep: number): void {
    // The client sets its clock by the answer to its first packet.
    if (this.packet < 0) this.syncDueStep = 0;
    this.packet = packet.number;
    this.viewLagSteps = packet.viewLagSteps;
    this.heardStep = arrivalStep;
    this.timeline.receive(packet.changes, arrivalStep);
  }

  /** A member in the Cyclops passage has no character. */
  beforeTick(character: Driven | undefined, paused: boolean, lastStep: number): void {
    this.character = character;
    const moving = character?.activity === "playing" && !paused && !this.isSilent(lastStep);
    if (moving !== this.moving) this.syncDueStep = 0;
    this.moving = moving;
    if (moving) this.timeline.catchUp(character.body, character.stage.level.grid, lastStep);
    else this.timeline.interrupt();
  }

  /** Without a character the buttons are still consumed, so none fire later by surprise. */
  beforeStep(step: number): void {
    const held = this.timeline.buttonsFor(step);
    const pressed = this.timeline.takePresses();
    if (!this.character) return;
    const { controls } = this.character;
    controls.silent = this.isSilent(step);
    controls.held = controls.silent ? 0 : held;
    controls.pressed = controls.silent ? 0 : pressed;
    controls.viewLagSteps = this.viewLagSteps;
  }

  /** Call after each tick's steps. Nothing while the client's own prediction will do. */
  takeSync(step: number): Sync | undefined {
    const { timeline } = this;
    const body = this.character?.body ?? this.syncedBody;
    const predictable = body === this.syncedBody && body.revision === this.syncedRevision;
    if (predictable && !timeline.missedItsStep && step < this.syncDueStep) return undefined;
    timeline.missedItsStep = false;
    this.syncDueStep = step + SYNC_EVERY_STEPS;
    this.syncedBody = body;
    this.syncedRevision = body.revision;
    return { step, packet: Math.max(0, this.packet), packetArrivalStep: this.heardStep, body };
  }

  private isSilent(step: number): boolean {
    return step - this.heardStep > SILENCE_STEPS;
  }
}
