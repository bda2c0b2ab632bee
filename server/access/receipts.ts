// A request with an Idempotency-Key leaves a receipt in the same write as its change. So whichever
// node hears it again, after whatever crash, finds either both or neither.
import { z } from "zod";
import { Refusal } from "./refusal.ts";
import { hashOf } from "./secrets.ts";

/** A retry comes within moments, so only a game's latest few are kept. */
const KEPT_RECEIPTS = 32;
const DIGITS = 16;

export const Receipt = z.object({
  /** Of the player and their key. It is also the id of a game that the request makes. */
  id: z.string(),
  /** Of what was asked. */
  digest: z.string(),
});
export type Receipt = z.infer<typeof Receipt>;

interface Receipted {
  receipts?: Receipt[];
}

export const receiptFor = (player: string, key: string, asked: string): Receipt => ({
  id: hashOf(`${player} ${key}`).slice(0, DIGITS),
  digest: hashOf(asked).slice(0, DIGITS),
});

/** Whether the request has had its effect already. */
export function isDone(kept: Receipted | undefined, receipt: Receipt | undefined): boolean {
  const earlier = receipt && kept?.receipts?.find(({ id }) => id === receipt.id);
  if (!earlier || earlier.digest === receipt.digest) return earlier !== undefined;
  throw new Refusal("bad_request", "That Idempotency-Key was used for a different request.");
}

export function withReceipt<Kept extends Receipted>(
  kept: Kept,
  receipt: Receipt | undefined,
): Kept {
  if (!receipt) return kept;
  return { ...kept, receipts: [...(kept.receipts ?? []), receipt].slice(-KEPT_RECEIPTS) };
}
