import { SECRET_ALPHABET, SECRET_LENGTH, Secret } from "../../shared/protocol/http.ts";

export function createSecret(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(SECRET_LENGTH));
  return Array.from(bytes, (byte) => SECRET_ALPHABET[byte % SECRET_ALPHABET.length]).join("");
}

export const recoveryCodeOf = (secret: string): string => secret.replace(/(.{4})(?!$)/g, "$1-");

/** The key follows "#", so opening the link sends it to no server or proxy. */
export const keyLinkOf = (origin: string, secret: string): string => `${origin}/#key=${secret}`;

/** Takes a code, a key's link or its whole file. Forgives case, spaces, dashes and look-alikes. */
export function secretFrom(recoveryCode: string): string | undefined {
  const typed = (/#key=([\w-]+)/.exec(recoveryCode)?.[1] ?? recoveryCode)
    .toUpperCase()
    .replace(/[\s\p{Pd}]/gu, "")
    .replace(/O/g, "0")
    .replace(/[IL]/g, "1");
  return Secret.safeParse(typed).data;
}
