import { isSaveError, type SaveDocument } from "../durable/index.ts";
import type { Access } from "./access.ts";
import { isDone, type Receipt, withReceipt } from "./receipts.ts";
import { type NewRoster, newRoster } from "./roster.ts";
import { newId } from "./secrets.ts";

export interface GameToCreate extends NewRoster {
  document: SaveDocument;
  /** The document's format, if it is an earlier one. */
  format?: number;
  /** Counted from 0. Without it, the owner's first free slot. */
  slot?: number;
  /** Whether Continue should open it from now on, as it does unless this is false. */
  activate?: boolean;
  receipt?: Receipt;
}

/** Whether the request with this receipt has made its game already. */
export async function isCreated({ games }: Access, receipt: Receipt | undefined): Promise<boolean> {
  const game = receipt && (await games.find(receipt.id));
  // The game is the proof. Its receipt, while it is kept, shows up a key that is used twice.
  return isDone(game?.roster, receipt) || game !== undefined;
}

/**
 * Writes a game and its roster together. Only the owner, the first member, may come with a
 * `player`, and then the game takes one of their slots, unless it is a daily run.
 * A member without one has an unclaimed
 * character: see `issueClaimLinks`. `notes` say what had to be repaired in the document.
 */
export async function createGame(
  access: Access,
  { document, format, slot, activate = true, receipt, ...party }: GameToCreate,
): Promise<{ id: string; notes: string[] }> {
  const id = receipt?.id ?? newId();
  const madeBefore = { id, notes: [] };
  if (await isCreated(access, receipt)) return madeBefore;
  const attachment = withReceipt(newRoster(party), receipt);
  const write = () =>
    access.games.saves.create({ id, document, format, attachment }).catch((error) => {
      // A retry has overtaken the request that it repeats.
      if (receipt && isSaveError(error, "exists")) return madeBefore;
      throw error;
    });
  const owner = party.members[0].player;
  if (owner === undefined) return write();
  const wish = party.daily ? undefined : { exactly: slot };
  return access.players.admit(owner, id, { slot: wish, activate }, write);
}
