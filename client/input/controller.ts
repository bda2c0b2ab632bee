import { Button } from "../../shared/movement/buttons.ts";
import { type Command, type Control, isCommand } from "./controls.ts";

/** Joins every device into one set of held buttons and a stream of commands. */
export class Controller {
  onCommand: (command: Command) => void = () => {};
  /** By source (a key, a finger, a gamepad button), so two can hold one button independently. */
  private readonly held = new Map<string, number>();
  private unreadPresses = 0;
  private lastRead = 0;
  private changedOnStep: number | undefined;

  press(source: string, control: Control): void {
    if (isCommand(control)) {
      this.onCommand(control);
    } else {
      this.unreadPresses |= Button[control] & ~this.heldButtons();
      this.held.set(source, Button[control]);
    }
  }

  /** For a key that was already down when a menu closed: it holds, but is no new press. */
  resume(source: string, control: Control): void {
    if (!isCommand(control)) this.held.set(source, Button[control]);
  }

  release(source: string): void {
    this.held.delete(source);
  }

  releaseAll(): void {
    this.held.clear();
    this.unreadPresses = 0;
  }

  /**
   * Called once a frame, with the last step made. Every change is reported until a step has used
   * it, so a tap shorter than a frame counts, and so does one on a screen faster than the steps.
   */
  readButtons(step: number): number {
    if (step === this.changedOnStep) return this.lastRead;
    // A button released and pressed again must be seen up first, or the second press is lost.
    const pressedAgain = this.unreadPresses & this.lastRead;
    const buttons = (this.heldButtons() | this.unreadPresses) & ~pressedAgain;
    if (buttons !== this.lastRead) this.changedOnStep = step;
    this.unreadPresses = pressedAgain;
    this.lastRead = buttons;
    return buttons;
  }

  private heldButtons(): number {
    let buttons = 0;
    for (const button of this.held.values()) buttons |= button;
    return buttons;
  }
}
