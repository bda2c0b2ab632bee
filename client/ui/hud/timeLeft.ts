import { STEPS_PER_SECOND } from "../../../shared/movement/units.ts";
import type { EffectState } from "../../../shared/protocol/state/sheet.ts";
import type { GameSession } from "../../net/session.ts";
import { counted } from "../kit/wording.ts";

/** The sheet is not sent again as its timers run, so they are counted down here. */
export function secondsLeft({ state, sheet }: GameSession, stepsOnSheet: number): number {
  const elapsedSteps = state && sheet ? state.step - sheet.asOfStep : 0;
  return Math.ceil(Math.max(0, stepsOnSheet - elapsedSteps) / STEPS_PER_SECOND);
}

/** What is left of an upgrade, a potion's effect or a raised shield: "12s" or "3 kills". */
export function leftOf(session: GameSession, effect: EffectState): string {
  if (effect.remainingKills > 0) return counted(effect.remainingKills, "kill");
  const time = `${secondsLeft(session, effect.remainingSteps)}s`;
  if (effect.id !== "shield_durability") return time;
  return `${time}, ${counted(session.sheet?.shieldHits ?? 0, "hit")}`;
}
