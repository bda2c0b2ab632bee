import { createHash, randomBytes, timingSafeEqual } from "node:crypto";

/** Every secret here holds at least 128 random bits, so a fast hash is enough. */
export const hashOf = (secret: string | Uint8Array): string =>
  createHash("sha256").update(secret).digest("hex");

export const newToken = (): string => randomBytes(16).toString("hex");

export const newId = (): string => randomBytes(8).toString("hex");

export const isSameSecret = (one: string, other: string): boolean =>
  timingSafeEqual(Buffer.from(hashOf(one)), Buffer.from(hashOf(other)));
