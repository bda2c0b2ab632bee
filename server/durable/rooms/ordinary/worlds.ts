import { createHash } from "node:crypto";
import { ErrorCode, matchMaker, ServerError } from "@colyseus/core";

/** The code of the error for a world that another room holds. As HTTP's Conflict. */
export const WORLD_IS_OPEN = 409;
const MAX_KEY_LENGTH = 200;

/** The id of a world's save and, unless it chooses its own, of its room. It does not give the key away. */
export function worldId(roomName: string, key: string | number): string {
  const hash = createHash("sha256").update(JSON.stringify([roomName, `${key}`.normalize()]));
  return `${roomName.replace(/[^\w-]/g, "").slice(0, 40)}-${hash.digest("hex").slice(0, 20)}`;
}

/** The key in a client's options, unless `defineRoom` has fixed one. */
export function keyIn(roomName: string, option: string, clientOptions: unknown): unknown {
  return matchMaker.getHandler(roomName).options?.[option] ?? Object(clientOptions)[option];
}

export function requireKey(roomName: string, option: string, clientOptions: unknown): string {
  const key = keyIn(roomName, option, clientOptions);
  const text = typeof key === "string" || typeof key === "number" ? `${key}` : "";
  if (text.length > 0 && text.length <= MAX_KEY_LENGTH) return text;
  const message = `The option "${option}" must name a world, in 1 to ${MAX_KEY_LENGTH} characters.`;
  throw new ServerError(ErrorCode.MATCHMAKE_INVALID_CRITERIA, message);
}

/** Otherwise a client could pass `onAuth` with its own world's key, and join another by its id. */
export function admitsKey(roomName: string, option: string, clientOptions: unknown, key: string) {
  const asked = keyIn(roomName, option, clientOptions);
  return asked === undefined || worldId(roomName, String(asked)) === worldId(roomName, key);
}
