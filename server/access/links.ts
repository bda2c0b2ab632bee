import type { Games } from "./games.ts";
import { Refusal } from "./refusal.ts";
import type { Roster } from "./roster.ts";
import { hashOf, newToken } from "./secrets.ts";

// A link's code follows "#", so a browser sends it to no server or proxy until the page asks.
const linkOf = (origin: string, kind: "invite" | "claim", id: string, token: string) =>
  `${origin}/#${kind}=${id}.${token}`;

export const inviteOf = (origin: string, id: string, roster: Roster): string =>
  linkOf(origin, "invite", id, roster.invite);

export const invalidLink = () =>
  new Refusal("invalid_link", "This link does not work, or no longer does. Ask for a new one.");

/** The game that a link's code leads to, and the token that is still to be checked. */
export async function followLink(games: Games, code: string) {
  const [, id = "", token = ""] = /^(\w+)\.(\w+)$/.exec(code.trim()) ?? [];
  const game = await games.find(id);
  if (!game?.roster || game.info.deletedAt !== undefined) throw invalidLink();
  return { id, token, roster: game.roster };
}

export interface ClaimLink {
  memberId: string;
  name: string;
  owner: boolean;
  /** Whether a player holds the character now. They keep it until the link is used. */
  claimed: boolean;
  link: string;
}

/** One link per character, the owner's first. Each works once, and all earlier ones stop. */
export async function issueClaimLinks(
  games: Games,
  id: string,
  origin: string,
): Promise<ClaimLink[]> {
  let links: ClaimLink[] = [];
  await games.changeRoster(id, (roster) => {
    const issued = roster.members.map((member) => ({ member, token: newToken() }));
    links = issued.map(({ member, token }) => ({
      memberId: member.id,
      name: member.name,
      owner: member.id === roster.ownerId,
      claimed: member.player !== null,
      link: linkOf(origin, "claim", id, token),
    }));
    const members = issued.map(({ member, token }) => ({ ...member, claim: hashOf(token) }));
    return { ...roster, members };
  });
  return links.sort((one, other) => Number(other.owner) - Number(one.owner));
}
