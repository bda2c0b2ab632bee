import type { Request, RequestHandler, Response } from "express";
import { ipKeyGenerator, rateLimit } from "express-rate-limit";
import { Refusal } from "../access/refusal.ts";
import { isLocal } from "./origins.ts";

const MINUTE_MS = 60_000;

/** Whose share a request counts against. Undefined for the server's own machine. */
export const addressOf = (request: Request): string | undefined =>
  isLocal(request) ? undefined : ipKeyGenerator(request.ip ?? "");

/** Gives the address back what this request took of its limit. */
export function waive(response: Response): void {
  response.locals.isWaived = true;
}

function perAddress(limit: number, windowMs: number, message: string): RequestHandler {
  return rateLimit({
    limit,
    windowMs,
    skip: isLocal,
    skipSuccessfulRequests: true,
    requestWasSuccessful: (_request, response) => response.locals.isWaived === true,
    standardHeaders: true,
    legacyHeaders: false,
    // Its checks would log a stack trace for each kind of proxy header that we ignore on purpose.
    validate: false,
    handler: (_request, _response, next) => next(new Refusal("rate_limited", message)),
  });
}

export const limitRequests = (perMinute: number): RequestHandler =>
  perAddress(
    perMinute,
    MINUTE_MS,
    `Too many requests: the limit is ${perMinute} a minute from one address.`,
  );

/** Counts one new game against the sender's address, and rejects when that is one too many. */
export type CountNewGame = (request: Request, response: Response) => Promise<void>;

export function limitNewGames(perHour: number): CountNewGame {
  const limiter = perAddress(
    perHour,
    60 * MINUTE_MS,
    `Too many new games: the limit is ${perHour} an hour from one address.`,
  );
  return (request, response) =>
    new Promise((resolve, reject) => {
      limiter(request, response, (refusal: unknown) => (refusal ? reject(refusal) : resolve()));
    });
}
