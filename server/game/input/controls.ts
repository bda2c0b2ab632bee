import type { Body } from "../../../shared/movement/body.ts";
import type { Grid } from "../../../shared/movement/grid.ts";
import { STEPS_PER_SECOND } from "../../../shared/movement/units.ts";
import type { InputPacket } from "../../../shared/protocol/input.ts";
import { InputTimeline } from "./inputTimeline.ts";

const SILENCE_STEPS = STEPS_PER_SECOND;

/** What one connected player is pressing. It lasts as long as the connection, and is not saved. */
export class Controls {
  held = 0;
  /** The buttons that went down since the last step, so that a tap between two steps counts. */
  pressed = 0;
  /** How old the enemies on this player's screen are. */
  viewLagSteps = 0;
  /** Nothing has been heard from the player for a second: the hero stops and cannot be hurt. */
  silent = false;
  wantsPause = false;
  /** A friend has ended their pause by joining. The hero stays as if silent until they resume. */
  sheltered = false;
  /** The number of the last input packet, or -1 before the first. */
  packet = -1;
  private readonly timeline = new InputTimeline();
  private moving = false;
  private startsAndStops = 0;

  constructor(public heardStep: number) {}

  /** Grows whenever the body does something with its input that the client cannot have predicted. */
  get surprises(): number {
    return this.startsAndStops + this.timeline.missedSteps;
  }

  askForPause(wanted: boolean): void {
    this.wantsPause = wanted;
    this.sheltered &&= wanted;
  }

  shelter(): void {
    this.sheltered = true;
  }

  receive(packet: InputPacket, arrivalStep: number): void {
    // The client sets its clock by the answer to its first packet.
    if (this.packet < 0) this.startsAndStops++;
    this.packet = packet.number;
    this.viewLagSteps = packet.viewLagSteps;
    this.heardStep = arrivalStep;
    this.timeline.receive(packet.changes, arrivalStep);
  }

  /** Replays the body's last steps if input for them has arrived late. */
  beforeTick(body: Body, grid: Grid, mayMove: boolean, lastStep: number): void {
    const moving = mayMove && !this.isSilent(lastStep);
    if (moving !== this.moving) this.startsAndStops++;
    this.moving = moving;
    if (moving) this.timeline.catchUp(body, grid, lastStep);
    else this.timeline.interrupt();
  }

  /** Call it even while the hero cannot move, so that no old press fires later by surprise. */
  beforeStep(step: number): void {
    const held = this.timeline.buttonsFor(step);
    const pressed = this.timeline.takePresses();
    this.silent = this.isSilent(step);
    this.held = this.silent ? 0 : held;
    this.pressed = this.silent ? 0 : pressed;
  }

  private isSilent(step: number): boolean {
    return this.sheltered || step - this.heardStep > SILENCE_STEPS;
  }
}
