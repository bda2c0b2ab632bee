import { z } from "zod";
import { LIMITS } from "../../shared/protocol/limits.ts";
import { COLOURS, freeColour, type Party } from "../room/party.ts";
import { distinctName } from "./distinctName.ts";
import { Receipt } from "./receipts.ts";
import { Refusal } from "./refusal.ts";
import { newId, newToken } from "./secrets.ts";

const Member = z.object({
  /** Also the id of their character in the save. */
  id: z.string(),
  name: z.string(),
  colour: z.int(),
  /** The hash of the player's secret, or null while nobody has claimed the character. */
  player: z.string().nullable(),
  /** The hash of the claim link's token, until that is used. */
  claim: z.string().nullable(),
});
export type Member = z.infer<typeof Member>;

const DailyRun = z.object({
  day: z.string(),
  /** The version of the rules that it began under. */
  rules: z.string(),
  showsNames: z.boolean(),
  /** Given once, after its end, so that a run which the host has removed is not ranked again. */
  verdict: z.enum(["settled", "unconfirmed"]).optional(),
});
export type DailyRun = z.infer<typeof DailyRun>;

/** Who may do what with one game. It is the save's attachment, which no rollback changes. */
export const Roster = z
  .object({
    name: z.string(),
    ownerId: z.string(),
    /** The member to whom the owner has offered the game, until they answer. */
    heirId: z.string().optional(),
    members: z.array(Member),
    /** Not hashed, because the owner is shown it again. */
    invite: z.string(),
    npcsCanBeHurt: z.boolean(),
    /** Made by a press of Play, and neither changed nor looked into since. See `Visitors`. */
    isVisit: z.boolean().optional(),
    daily: DailyRun.optional(),
    receipts: z.array(Receipt).optional(),
  })
  .refine(({ members, ownerId }) => members.some(({ id }) => id === ownerId), "has no owner");
export type Roster = z.infer<typeof Roster>;

export interface Newcomer {
  name: string;
  /** Given when the save already holds their character. */
  id?: string;
  player?: string;
  /** Without it, the one that the fewest wear. */
  colour?: number;
}

export interface NewRoster {
  isVisit?: boolean;
  daily?: DailyRun;
  name?: string;
  npcsCanBeHurt: boolean;
  /** The first is the owner. */
  members: [Newcomer, ...Newcomer[]];
}

export function newRoster({
  name,
  isVisit,
  daily,
  npcsCanBeHurt,
  members: [owner, ...others],
}: NewRoster): Roster {
  const ownerId = owner.id ?? newId();
  const empty: Roster = {
    name: name ?? nameAfter(owner.name),
    ownerId,
    members: [],
    invite: newToken(),
    isVisit,
    daily,
    npcsCanBeHurt,
  };
  return [{ ...owner, id: ownerId }, ...others].reduce(withMember, empty);
}

function nameAfter(playerName: string): string {
  const name = `${playerName}'s ascent`;
  return [...name].length <= LIMITS.nameCharacters ? name : playerName;
}

export function withMember(roster: Roster, newcomer: Newcomer): Roster {
  if (roster.members.length >= LIMITS.members) {
    throw new Refusal(
      "party_full",
      `The party is full: a game has ${LIMITS.members} members at most.`,
    );
  }
  const wearers = (colour: number) => roster.members.filter((m) => m.colour === colour).length;
  const rarest = COLOURS.reduce((best, next) => (wearers(next) < wearers(best) ? next : best));
  const { id = newId(), name, player, colour = rarest } = newcomer;
  const member = { id, name, colour, player: player ?? null, claim: null };
  return { ...roster, members: [...roster.members, member] };
}

export const memberOf = (roster: Roster, player: string): Member | undefined =>
  roster.members.find((member) => member.player === player);

/** The heroes that nobody plays, as after an import. An owner's is only had by a claim link. */
export const waitingIdsOf = ({ members, ownerId }: Roster): string[] =>
  members.filter(({ id, player }) => player === null && id !== ownerId).map(({ id }) => id);

/** The members as anyone in the party may see them: without a hash, and told apart. */
export function publicMembersOf({ members, ownerId }: Roster) {
  const names: string[] = [];
  const colours: number[] = [];
  return members.map(({ id, name, colour }) => {
    const shown = { name: distinctName(name, names), colour: freeColour(colour, colours) };
    names.push(shown.name);
    colours.push(shown.colour);
    return { id, ...shown, owner: id === ownerId };
  });
}

export const partyOf = (roster: Roster): Party => ({
  members: publicMembersOf(roster),
  holders: new Map(roster.members.map(({ id, player }) => [id, player])),
  heirId: roster.heirId,
  npcsCanBeHurt: roster.npcsCanBeHurt,
});
