import { STEPS_PER_SECOND } from "../../../shared/movement/units.ts";
import type { GameSession } from "../../net/session.ts";

/** The sheet is not sent again as its timers run, so they are counted down here. */
export function secondsLeft({ state, sheet }: GameSession, stepsOnSheet: number): number {
  const elapsedSteps = state && sheet ? state.step - sheet.asOfStep : 0;
  return Math.ceil(Math.max(0, stepsOnSheet - elapsedSteps) / STEPS_PER_SECOND);
}
