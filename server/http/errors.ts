import type { ErrorRequestHandler } from "express";
import type { Logger } from "pino";
import { z } from "zod";
import type { ErrorBody, ErrorCode } from "../../shared/protocol/http.ts";
import { Refusal } from "../access/refusal.ts";
import { MustWait } from "../access/seats.ts";
import { isSaveError, type SaveErrorCode } from "../durable/index.ts";
import { waive } from "./rateLimits.ts";

export const STATUS: Record<ErrorCode, number> = {
  bad_request: 400,
  unauthorized: 401,
  forbidden: 403,
  not_found: 404,
  invalid_link: 404,
  party_full: 409,
  no_free_slot: 409,
  damaged: 409,
  broken: 409,
  outdated: 409,
  too_large: 413,
  rate_limited: 429,
  busy: 503,
  unavailable: 503,
  no_space: 507,
};

/** The save engine's refusals that a player can do something about. The rest are failures. */
const ENGINE_REFUSALS: Partial<Record<SaveErrorCode, ErrorCode>> = {
  "not-found": "not_found",
  "checkpoint-not-found": "not_found",
  invalid: "bad_request",
  damaged: "damaged",
  "newer-format": "damaged",
  "other-game": "not_found",
  full: "party_full",
  unavailable: "unavailable",
};

/** What express and its body parsers throw at a request that they cannot read. */
const UnreadableRequest = z.object({
  status: z.int().min(400).max(499),
  limit: z.int().optional(),
});

function refusalFor(error: unknown): Refusal | undefined {
  if (error instanceof Refusal) return error;
  if (isSaveError(error, "no-space")) {
    const message = "The server's disk is nearly full, so it starts no new games for now.";
    return new Refusal("no_space", `${message} Those that exist can still be played.`);
  }
  if (isSaveError(error)) {
    const code = ENGINE_REFUSALS[error.code];
    return code && new Refusal(code, error.message);
  }
  const unreadable = UnreadableRequest.safeParse(error).data;
  if (!unreadable) return undefined;
  return unreadable.limit === undefined
    ? new Refusal("bad_request", "The request could not be read.")
    : new Refusal("too_large", `The request is too large: the limit is ${unreadable.limit} bytes.`);
}

interface ErrorCounts {
  onRefusal(code: ErrorCode): void;
  onRequestFailure(): void;
}

export function answerErrors(log: Logger, counts?: ErrorCounts): ErrorRequestHandler {
  return (error: unknown, request, response, _next) => {
    let refusal = refusalFor(error);
    if (refusal) counts?.onRefusal(refusal.code);
    else {
      counts?.onRequestFailure();
      // The route's pattern, never its URL, headers or body: those can hold secrets.
      log.error(
        { err: error, method: request.method, route: request.route?.path },
        "request failed",
      );
      refusal = new Refusal("unavailable", "The server could not do that just now. Try again.");
    }
    if (response.headersSent) return void response.destroy();
    // A file that failed to send has already announced its own encoding and lifetime.
    response.removeHeader("content-encoding");
    response.set("cache-control", "no-store").type("json");
    const body: ErrorBody = { code: refusal.code, error: refusal.message };
    if (refusal instanceof MustWait) {
      const { position, retryAfterMs, isEager } = refusal.wait;
      Object.assign(body, { position, retryAfterMs });
      response.set("retry-after", String(Math.ceil(retryAfterMs / 1000)));
      if (!isEager) waive(response);
    }
    response.status(STATUS[refusal.code]).json(body);
  };
}
