import { FIRST_LEVEL } from "../../../shared/content/levels/index.ts";
import type { GameSession } from "../../net/session.ts";
import { Button } from "../kit/Button.tsx";
import { Dialog } from "../kit/Dialog.tsx";
import { closeAllDialogs } from "../kit/dialogStack.ts";
import { FriendsToJoin, friendsOf } from "./Friends.tsx";

/** A hero who has not yet taken a step, while every friend has left the first level. */
export function isLatecomer(session: GameSession): boolean {
  const { member, sheet } = session;
  const friends = friendsOf(session);
  return (
    member?.level === FIRST_LEVEL &&
    member.activity === "playing" &&
    sheet?.tutorialDone.length === 0 &&
    friends.length > 0 &&
    friends.every(([, { level }]) => level !== FIRST_LEVEL)
  );
}

export function CatchUp() {
  return (
    <Dialog title="The party is ahead">
      <p>You have weapons to match theirs, and your share of their quests' rewards.</p>
      <FriendsToJoin autofocus />
      <Button onPress={closeAllDialogs}>Start from the beginning</Button>
      <p class="quiet">You can go to a friend at any time, from the Menu or a shrine.</p>
    </Dialog>
  );
}
