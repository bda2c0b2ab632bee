import { confirm } from "../kit/confirm.tsx";
import { api } from "../page/player.ts";
import { runningGameId, showTitle } from "../page/route.ts";

export function confirmLeaveParty(gameId: string): void {
  confirm({
    title: "Leave the party?",
    text: "Your hero's belongings drop for the others, and you need a new invite to come back.",
    verb: "Leave party",
    async proceed() {
      const { memberId } = await api.value.game(gameId);
      await api.value.removeMember(gameId, memberId);
      if (runningGameId.value === gameId) showTitle();
    },
  });
}
