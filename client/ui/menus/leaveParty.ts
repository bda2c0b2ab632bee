import { type Api, ApiError } from "../../net/api.ts";
import { confirm } from "../kit/confirm.tsx";
import { runningGameId, showTitle } from "../page/route.ts";

export function confirmLeaveParty(api: Api, gameId: string): void {
  // Kept between tries: once the member has left, the game will not say who they were.
  let memberId: string | undefined;
  confirm({
    title: "Leave the party?",
    text: "Your hero is gone for good, and their belongings drop for the others. The invite link would bring you back as a new hero.",
    verb: "Leave party",
    async proceed() {
      try {
        memberId ??= (await api.game(gameId)).memberId;
        await api.removeMember(gameId, memberId);
      } catch (error) {
        // With its member list damaged there is no party to leave, only a line in the player's list.
        if (!(error instanceof ApiError && error.code === "damaged")) throw error;
        await api.deleteGame(gameId);
      }
      if (runningGameId.value === gameId) showTitle();
    },
  });
}
