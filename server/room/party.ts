import type { MapSchema } from "@colyseus/schema";
import { MemberState } from "../../shared/protocol/state/game.ts";

export interface PartyMember {
  id: string;
  name: string;
  colour: number;
  owner: boolean;
}

/** Who belongs to a game. It is kept outside the records, so a rollback never changes it. */
export interface Party {
  members: PartyMember[];
  npcsCanBeHurt: boolean;
}

/** What a seat carries into the room. The server chooses it; the client never sees it. */
export interface SeatAuth {
  memberId: string;
}

export function showParty({ members }: Party, shown: MapSchema<MemberState>): void {
  for (const id of [...shown.keys()]) {
    if (!members.some((member) => member.id === id)) shown.delete(id);
  }
  for (const { id, name, colour, owner } of members) {
    if (!shown.has(id)) shown.set(id, new MemberState());
    shown.get(id)?.assign({ name, colour, owner });
  }
}
