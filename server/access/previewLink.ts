import type { LinkPreview, PreviewRequest } from "../../shared/protocol/http.ts";
import type { Games } from "./games.ts";
import { followLink, invalidLink } from "./links.ts";
import { memberOf, publicMembersOf, waitingIdsOf } from "./roster.ts";
import { hashOf, isSameSecret } from "./secrets.ts";

/** What a link would give this player. It changes nothing, and refuses a link that is dead. */
export async function previewLink(
  games: Games,
  player: string,
  { kind, code }: PreviewRequest,
): Promise<LinkPreview> {
  const { token, roster } = await followLink(games, code);
  const own = memberOf(roster, player);
  const isInvited = kind === "invite" && isSameSecret(token, roster.invite);
  const claimed = roster.members.find(({ claim }) => kind === "claim" && claim === hashOf(token));
  // An old invite still leads a member back to their game.
  if (!isInvited && !claimed && !(kind === "invite" && own)) throw invalidLink();

  const members = publicMembersOf(roster);
  const nameOf = (memberId?: string) => members.find(({ id }) => id === memberId)?.name ?? null;
  const waitingIds = isInvited && own?.id !== roster.ownerId ? waitingIdsOf(roster) : [];
  return {
    gameName: roster.name,
    ownerName: nameOf(roster.ownerId) ?? "",
    ownName: nameOf(own?.id),
    heroName: nameOf(claimed?.id),
    waitingHeroes: members
      .filter(({ id }) => waitingIds.includes(id))
      .map(({ id, name }) => ({ id, name })),
  };
}
