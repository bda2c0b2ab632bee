import { parse as parseCookies } from "cookie";
import type { Request, Response } from "express";
import { KeptKeys, MAX_KEPT_KEYS, Secret } from "../../shared/protocol/http.ts";
import { parseRequest } from "../access/refusal.ts";

/** A browser takes a cookie with this prefix only over HTTPS, and only from this very host. */
const COOKIE = "__Host-ascent-keys";
/** The longest that browsers allow. Each visit starts it again. */
const LIFETIME_MS = 400 * 24 * 3_600_000;

/**
 * Adds a browser's keys to a cookie, and answers with all that it holds. Safari clears what scripts
 * have stored after a week away, but not a server's cookie. The cookie authorises no request.
 */
export function keepKeys(request: Request, response: Response): KeptKeys {
  const kept = parseCookies(request.get("cookie") ?? "")[COOKIE]?.split(".") ?? [];
  const keys = [...new Set([...parseRequest(KeptKeys, request.body).keys, ...kept])]
    .filter((key) => Secret.safeParse(key).success)
    .slice(0, MAX_KEPT_KEYS);
  const terms = { httpOnly: true, secure: true, sameSite: "strict", maxAge: LIFETIME_MS } as const;
  if (keys.length > 0) response.cookie(COOKIE, keys.join("."), terms);
  return { keys };
}
