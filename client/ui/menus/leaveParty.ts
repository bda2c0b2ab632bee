import type { Api } from "../../net/api.ts";
import { confirm } from "../kit/confirm.tsx";
import { runningGameId, showTitle } from "../page/route.ts";

export function confirmLeaveParty(api: Api, gameId: string): void {
  confirm({
    title: "Leave the party?",
    text: "Your hero is gone for good, and their belongings drop for the others. The invite link would bring you back as a new hero.",
    verb: "Leave party",
    async proceed() {
      const { memberId } = await api.game(gameId);
      await api.removeMember(gameId, memberId);
      if (runningGameId.value === gameId) showTitle();
    },
  });
}
