import type { Action, Outcome } from "../../../shared/protocol/actions.ts";
import { playSound, type SoundName } from "../../audio/index.ts";
import type { GameSession } from "../../net/session.ts";
import { toast } from "../kit/Toasts.tsx";

/** Tells the player of a refusal, and says whether there was none. */
export function accepted(outcome: Outcome): outcome is Extract<Outcome, { ok: true }> {
  if (!outcome.ok) {
    playSound("refused");
    toast("refused", outcome.reason);
  }
  return outcome.ok;
}

/** Sends an action, and shows what came of it. */
export async function act(session: GameSession, action: Action, sound?: SoundName): Promise<void> {
  const outcome = await session.act(action);
  if (!accepted(outcome)) return;
  if (sound) playSound(sound);
  if (outcome.text) toast("reward", outcome.text);
}
