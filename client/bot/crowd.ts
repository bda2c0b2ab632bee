import { STEP_MS } from "../../shared/movement/units.ts";
import type { GameSession } from "../net/session.ts";

/** Gives any number of sessions their frames from one timer. */
export class Crowd {
  private readonly players = new Map<GameSession, () => number>();
  private readonly timer = setInterval(() => {
    for (const [session, buttons] of this.players) session.advance(performance.now(), buttons);
  }, STEP_MS);

  add(session: GameSession, buttons: () => number): void {
    this.players.set(session, buttons);
  }

  /** Everyone leaves their game. */
  async disperse(): Promise<void> {
    clearInterval(this.timer);
    await Promise.all([...this.players.keys()].map((session) => session.leave()));
    this.players.clear();
  }
}
