import { Refusal } from "./refusal.ts";
import { memberOf, type Roster, waitingIdsOf } from "./roster.ts";

/** Gives a waiting hero to a player. If they had another here, that one waits from now on. */
export function withWaitingHeroTaken(roster: Roster, heroId: string, player: string): Roster {
  if (!waitingIdsOf(roster).includes(heroId)) {
    throw new Refusal("forbidden", "Somebody else has taken that hero.");
  }
  const former = memberOf(roster, player);
  if (former?.id === roster.ownerId) {
    throw new Refusal("forbidden", "The owner keeps their own hero.");
  }
  return {
    ...roster,
    heirId: roster.heirId === former?.id ? undefined : roster.heirId,
    members: roster.members.map((member) => {
      if (member.id === heroId) return { ...member, player, claim: null };
      return member === former ? { ...member, player: null } : member;
    }),
  };
}
