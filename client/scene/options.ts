import type { Notice } from "../../shared/protocol/messages.ts";
import type { GameSession } from "../net/session.ts";

type Seen =
  "state" | "status" | "memberId" | "member" | "sheet" | "stage" | "level" | "body" | "step";

/** What the scene needs of a game, whether it is being played or replayed. */
export interface Watched extends Pick<GameSession, Seen | "advance" | "heroPlace" | "placeOf"> {
  on(event: "notice", listener: (notice: Notice) => void): () => void;
}

export interface WorldOptions {
  session: Watched;
  /** Nobody is at the controls, so nothing prompts for a key. */
  isReplay?: boolean;
  /** The sum of the Buttons held. Read once a frame. */
  readButtons(): number;
  reducedMotion(): boolean;
  /** The name of a control's key or button on the player's device. */
  labelFor(control: string): string;
}
