import type { GameSession } from "../../net/session.ts";
import { accepted } from "../game/act.ts";
import { useLive, useSession } from "../game/live.ts";
import { whereaboutsOf } from "../game/whereabouts.ts";
import { Button } from "../kit/Button.tsx";
import { Card } from "../kit/Card.tsx";
import { closeAllDialogs } from "../kit/dialogStack.ts";

export const friendsOf = ({ state, memberId }: GameSession) =>
  Array.from(state?.members ?? []).filter(([id, { online }]) => online && id !== memberId);

/** The friends who are playing, each with the way to them. */
export function FriendsToJoin({ autofocus = false }) {
  const session = useSession();
  const friends = useLive((session) =>
    friendsOf(session).map(([id, member]) => {
      const { name, colour } = member;
      return { id, name, colour, where: whereaboutsOf(member) };
    }),
  );
  const canGo = useLive(({ member }) => member?.activity === "playing");
  if (friends.length === 0 || !canGo) return null;

  async function goTo(memberId: string): Promise<void> {
    if (accepted(await session.act({ type: "goToFriend", memberId }))) closeAllDialogs();
  }
  return (
    <ul class="cards" aria-label="Go to a friend">
      {friends.map(({ id, name, colour, where }, index) => (
        <Card key={id} icon="hero" variant={colour} title={name} text={where}>
          <Button
            look="small"
            label={`Go to ${name}`}
            autofocus={autofocus && index === 0}
            onPress={() => goTo(id)}
          >
            Go there
          </Button>
        </Card>
      ))}
    </ul>
  );
}
