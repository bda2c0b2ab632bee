import { Refusal } from "./refusal.ts";
import { type Member, memberOf, type Roster } from "./roster.ts";

/** The rights table: the least that someone must be to do each thing, and what to call it. */
const RIGHTS = {
  view: { least: "member", deed: "see this game" },
  play: { least: "member", deed: "play" },
  leave: { least: "member", deed: "leave the party" },
  answerOffer: { least: "member", deed: "answer an offer of the game" },
  restore: { least: "owner", deed: "load a checkpoint" },
  labelAny: { least: "owner", deed: "name or pin what another wrote" },
  restart: { least: "owner", deed: "restart the game" },
  export: { least: "owner", deed: "export the game" },
  delete: { least: "owner", deed: "delete the game" },
  undelete: { least: "owner", deed: "bring the game back" },
  changeSettings: { least: "owner", deed: "change the settings" },
  renewInvite: { least: "owner", deed: "renew the invite link" },
  removeMember: { least: "owner", deed: "remove a member" },
  handOver: { least: "owner", deed: "hand the game over" },
  showNames: { least: "owner", deed: "show the party's names in the ranking" },
} as const;

export type Right = keyof typeof RIGHTS;

/** Whatever would take a run back or out, change its rules, or put it in a slot. */
const NOT_IN_A_DAILY_RUN: readonly Right[] = [
  "restore",
  "restart",
  "export",
  "undelete",
  "changeSettings",
  "handOver",
];

export function requireAllowedIn(roster: Roster | undefined, right: Right): void {
  if (!roster?.daily || !NOT_IN_A_DAILY_RUN.includes(right)) return;
  throw new Refusal("forbidden", `In the daily Labyrinth, nobody can ${RIGHTS[right].deed}.`);
}

/** One answer for both cases, so that a stranger cannot learn which games exist. */
export const noSuchGame = () =>
  new Refusal("not_found", "There is no such game, or you are not in its party.");

/** The player's place in the party, if that gives them the right. */
export function authorize(roster: Roster, player: string, right: Right): Member {
  const member = memberOf(roster, player);
  if (!member) throw noSuchGame();
  requireAllowedIn(roster, right);
  const { least, deed } = RIGHTS[right];
  if (least === "owner" && member.id !== roster.ownerId) {
    throw new Refusal("forbidden", `Only the owner can ${deed}.`);
  }
  return member;
}
