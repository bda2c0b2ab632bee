import type { Request, RequestHandler, Response } from "express";
import { isSameSecret } from "../access/secrets.ts";
import { isLocal } from "../http/origins.ts";
import { waive } from "../http/rateLimits.ts";
import { type Answer, type Call, KEY_HEADER, WRONG_NODE } from "./peers.ts";

/** Its name marks a request as proxied, so it does not pass for one from the node's own machine. */
const CLIENT_HEADER = "x-forwarded-client";
const HOP_HEADERS = /^(connection|keep-alive|content-length|transfer-encoding|expect|upgrade|te)$/;
const ANSWER_HEADERS = ["content-type", "retry-after"];

/** A player's request, whose JSON has been read, as a call to another node. */
export function callOf(request: Request): Call {
  const { [CLIENT_HEADER]: _, ...given } = request.headers;
  const headers = Object.fromEntries(
    Object.entries(given).filter(([name]) => !HOP_HEADERS.test(name)),
  );
  if (!isLocal(request)) headers[CLIENT_HEADER] = request.ip ?? "";
  const body: string | undefined = JSON.stringify(request.body);
  if (body !== undefined) headers["content-length"] = `${Buffer.byteLength(body)}`;
  return { method: request.method, path: request.originalUrl, headers, body };
}

export function passOn({ status, headers, body }: Answer, response: Response): void {
  for (const name of ANSWER_HEADERS) if (headers[name]) response.set(name, headers[name]);
  // The node that has the line decides whether waiting in it counts against the address.
  if (status === 503 && headers["retry-after"]) waive(response);
  response.status(status).end(body);
}

export const wasForwarded = (request: Request): boolean => KEY_HEADER in request.headers;

/** Lets a forwarded request count against the player's address, and not against the other node's. */
export const acceptForwarded =
  (key: string): RequestHandler =>
  (request, response, next) => {
    if (!wasForwarded(request)) return next();
    if (!isSameSecret(request.get(KEY_HEADER) ?? "", key)) {
      return void response.status(WRONG_NODE).end();
    }
    const ip = request.get(CLIENT_HEADER);
    if (ip !== undefined) Object.defineProperty(request, "ip", { value: ip });
    next();
  };
