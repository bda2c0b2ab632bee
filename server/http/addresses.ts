import { networkInterfaces } from "node:os";
import ipaddr from "ipaddr.js";
import type { LinkBase } from "../access/listings.ts";

const withoutBrackets = (hostname: string) => hostname.replace(/^\[(.*)\]$/, "$1");

const rangeOf = (hostname: string): string | undefined => {
  const address = withoutBrackets(hostname);
  return ipaddr.isValid(address) ? ipaddr.process(address).range() : undefined;
};

export const isLoopback = (hostname: string): boolean =>
  hostname === "localhost" || hostname.endsWith(".localhost") || rangeOf(hostname) === "loopback";

/** Whether a name means the same machine whatever a DNS server says. */
export const needsNoDns = (hostname: string): boolean =>
  isLoopback(hostname) || rangeOf(hostname) !== undefined;

const isWildcard = (hostname: string) => rangeOf(hostname) === "unspecified";

export function isOnlyThisComputer(url: string): boolean {
  const { hostname } = new URL(url);
  return isLoopback(hostname) || isWildcard(hostname);
}

/** Where a listening server can be reached. */
export interface Addresses {
  /** From this computer. */
  own: string;
  /** From other computers, likeliest first. Empty when listening on loopback alone. */
  network: string[];
  public: string | undefined;
}

export function addressesOf(boundTo: string, port: number, publicUrl?: string): Addresses {
  const urlOf = (address: string) =>
    new URL(`http://${address.includes(":") ? `[${address}]` : address}:${port}`).origin;
  const reachable = isWildcard(boundTo) ? networkAddresses() : [boundTo];
  return {
    own: urlOf(isWildcard(boundTo) ? "127.0.0.1" : boundTo),
    network: reachable.filter((address) => !isLoopback(address)).map(urlOf),
    public: publicUrl,
  };
}

function networkAddresses(): string[] {
  // Home routers hand out 192.168.x.x; the other private ranges are often a VPN or a container.
  const isHome = (address: string) => Number(address.startsWith("192.168."));
  return Object.values(networkInterfaces())
    .flatMap((entries) => entries ?? [])
    .filter((entry) => entry.family === "IPv4")
    .map((entry) => entry.address)
    .sort((one, other) => isHome(other) - isHome(one));
}

/** What a link for someone else starts with. `askedAt` is the origin that its sender is using. */
export function linkBaseOf(addresses: Addresses, askedAt = addresses.own): LinkBase {
  const fromElsewhere = isOnlyThisComputer(askedAt) ? addresses.network[0] : askedAt;
  const origin = addresses.public ?? fromElsewhere ?? askedAt;
  return { origin, localOnly: isOnlyThisComputer(origin) };
}
