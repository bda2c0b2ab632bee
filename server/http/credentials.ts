import type { Request } from "express";
import { Secret } from "../../shared/protocol/http.ts";
import { Refusal } from "../access/refusal.ts";
import { hashOf } from "../access/secrets.ts";

export const bearerOf = ({ headers }: Request): string | undefined =>
  /^Bearer (.+)$/i.exec(headers.authorization ?? "")?.[1];

/** A browser sends the token as the password, under any user name. */
export function passwordOf({ headers }: Request): string | undefined {
  const encoded = /^Basic (.+)$/i.exec(headers.authorization ?? "")?.[1];
  return encoded && /:(.*)/.exec(Buffer.from(encoded, "base64").toString())?.[1];
}

/** The secret itself goes no further than this. */
export function playerOf(request: Request): string {
  const secret = Secret.safeParse(bearerOf(request)).data;
  if (!secret) throw new Refusal("unauthorized", "This needs a player's secret.");
  return hashOf(secret);
}
