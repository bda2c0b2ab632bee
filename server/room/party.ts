export interface PartyMember {
  id: string;
  name: string;
  colour: number;
  owner: boolean;
}

/** Who belongs to a game. It is kept outside the records, so a rollback never changes it. */
export interface Party {
  members: PartyMember[];
}

/** What a seat carries into the room. The server chooses it; the client never sees it. */
export interface SeatAuth {
  memberId: string;
}
