import type { SaveDocument } from "../durable/index.ts";
import type { Access } from "./access.ts";
import { type NewRoster, newRoster } from "./roster.ts";
import { newId } from "./secrets.ts";

export interface GameToCreate extends NewRoster {
  document: SaveDocument;
  /** The document's format, if it is an earlier one. */
  format?: number;
  /** Counted from 0. Without it, the owner's first free slot. */
  slot?: number;
}

/**
 * Writes a game and its roster together. Only the owner, the first member, may come with a
 * `player`, and then the game takes one of their slots. A member without one has an unclaimed
 * character: see `issueClaimLinks`. `notes` say what had to be repaired in the document.
 */
export function createGame(
  { games, players }: Access,
  { document, format, slot, ...party }: GameToCreate,
): Promise<{ id: string; notes: string[] }> {
  const id = newId();
  const attachment = newRoster(party);
  const write = () => games.saves.create({ id, document, format, attachment });
  const owner = party.members[0].player;
  if (owner === undefined) return write();
  return players.admit(owner, id, { slot: { exactly: slot }, activate: true }, write);
}
