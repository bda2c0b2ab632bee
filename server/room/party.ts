import type { MapSchema } from "@colyseus/schema";
import { MemberState } from "../../shared/protocol/state/game.ts";

export const COLOURS = [0, 1, 2, 3];

/** The colour that is wanted, unless it is worn already and another is not. */
export const freeColour = (wanted: number, worn: readonly number[]): number =>
  [wanted, ...COLOURS].find((colour) => !worn.includes(colour)) ?? wanted;

export interface PartyMember {
  id: string;
  name: string;
  colour: number;
  owner: boolean;
}

/** Who belongs to a game. It is kept outside the records, so a rollback never changes it. */
export interface Party {
  members: PartyMember[];
  /** The player who holds each member's character, by the member's id. */
  holders: ReadonlyMap<string, string | null>;
  /** The member who has been offered the game. */
  heirId?: string;
  npcsCanBeHurt: boolean;
}

/** What a seat carries into the room. The server chooses it; the client never sees it. */
export interface SeatAuth {
  memberId: string;
  /** The hash of the secret that asked for it. */
  player: string;
  /** Where it was asked from, unless that was the server's own machine. */
  address?: string;
  /** About the size of the save, which is what a checkpoint costs. */
  gameBytes: number;
  /** The tab that asked for it, and when its player chose to play there. */
  tab?: { id: string; chosenAtMs: number };
  isRejoin?: boolean;
}

/** A tab that comes back by itself must not take the hero from one that the player chose since. */
export const givesWay = ({ tab, isRejoin }: SeatAuth, { tab: holder }: SeatAuth): boolean =>
  isRejoin === true &&
  !!tab &&
  !!holder &&
  tab.id !== holder.id &&
  tab.chosenAtMs < holder.chosenAtMs;

/** False once the member is removed, or someone else has claimed their character. */
export const isInParty = ({ holders }: Party, { memberId, player }: SeatAuth): boolean =>
  holders.get(memberId) === player;

export function showParty({ members, heirId }: Party, shown: MapSchema<MemberState>): void {
  for (const id of [...shown.keys()]) {
    if (!members.some((member) => member.id === id)) shown.delete(id);
  }
  for (const { id, name, colour, owner } of members) {
    if (!shown.has(id)) shown.set(id, new MemberState());
    const member = shown.get(id);
    member?.assign({ name, owner, heir: id === heirId });
    if (member && !member.online) member.colour = colour;
  }
}

/** A party can have more members than colours, but those who play together each get their own. */
export function showOnline(member: MemberState, shown: MapSchema<MemberState>): void {
  const worn = [...shown.values()].filter(({ online }) => online).map(({ colour }) => colour);
  member.assign({ online: true, colour: freeColour(member.colour, worn) });
}
