import { newPlayer } from "../../client/bot/party.ts";

const addressByAuthorization = new Map<string, string>();
const { fetch } = globalThis;
globalThis.fetch = (url, options) => {
  const headers = new Headers(options?.headers);
  const address = addressByAuthorization.get(headers.get("authorization") ?? "");
  if (!address) return fetch(url, options);
  headers.set("x-forwarded-for", address);
  return fetch(url, { ...options, headers });
};

/** A new player whose requests say, as a proxy would, that they come from this address. */
export function playerAt({ url }: { url: string }, address: string) {
  const api = newPlayer(url);
  addressByAuthorization.set(`Bearer ${api.secret}`, address);
  return api;
}
