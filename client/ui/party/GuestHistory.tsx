import type { CheckpointListing } from "../../../shared/protocol/http.ts";
import { useSession } from "../game/live.ts";
import { History } from "../history/History.tsx";
import { describe } from "../history/timeline.ts";
import { confirm } from "../kit/confirm.tsx";
import { closeAllDialogs } from "../kit/dialogStack.ts";
import { Refusal } from "../kit/problem.ts";

/** The history as a member sees it who cannot load, and can only ask. */
export function GuestHistory() {
  const session = useSession();
  const ask = (entry: CheckpointListing) =>
    confirm({
      title: "Ask for this load?",
      text: `The world and every hero would go back to ${describe(entry)}. The owner decides, or while they are away most of those playing.`,
      verb: "Ask",
      async proceed() {
        const outcome = await session.act({ type: "askForLoad", checkpoint: entry.id });
        if (!outcome.ok) throw new Refusal(outcome.reason);
        closeAllDialogs();
      },
    });
  return <History api={session.api} gameId={session.gameId} isOwner={false} onAsk={ask} />;
}
