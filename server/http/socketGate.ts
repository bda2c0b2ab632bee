import { type IncomingMessage, STATUS_CODES } from "node:http";
import { refuseUpgrade } from "../durable/index.ts";
import type { OriginPolicy } from "./origins.ts";

const SEAT_URL = /^(\/[\w.-]+){2,6}\?sessionId=[\w-]+(&[\w=.-]*)*$/;

/** Lets through only upgrades from our own pages that name a seat, and answers the rest itself. */
export function admitsSocket(request: IncomingMessage, origins: OriginPolicy): boolean {
  const isForeign = origins.whyRefused(request) !== undefined;
  if (!isForeign && SEAT_URL.test(request.url ?? "")) return true;

  const status = isForeign ? 403 : 404;
  refuseUpgrade(request.socket, `${status} ${STATUS_CODES[status]}`);
  return false;
}
