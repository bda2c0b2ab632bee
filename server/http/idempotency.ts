import type { Request } from "express";
import { type Receipt, receiptFor } from "../access/receipts.ts";
import { Refusal } from "../access/refusal.ts";
import { hashOf } from "../access/secrets.ts";
import { playerOf } from "./credentials.ts";

const MAX_KEY_LENGTH = 255;

/** What makes a request with an `Idempotency-Key` act once. `file` stands for a body that is one. */
export function receiptOf(request: Request, file?: Uint8Array): Receipt | undefined {
  const key = request.get("idempotency-key");
  if (key === undefined) return undefined;
  if (key.length === 0 || key.length > MAX_KEY_LENGTH) {
    throw new Refusal("bad_request", `An Idempotency-Key has 1 to ${MAX_KEY_LENGTH} characters.`);
  }
  const body = file ? hashOf(file) : JSON.stringify(request.body ?? {});
  return receiptFor(playerOf(request), key, `${request.method} ${request.originalUrl} ${body}`);
}
