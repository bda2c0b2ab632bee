import type { GameSession } from "../net/session.ts";

export interface WorldOptions {
  session: GameSession;
  /** The sum of the Buttons held. Read once a frame. */
  readButtons(): number;
  reducedMotion(): boolean;
  /** The name of a control's key or button on the player's device. */
  labelFor(control: string): string;
}
