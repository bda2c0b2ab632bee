import type { IncomingMessage } from "node:http";
import { Refusal } from "../access/refusal.ts";
import { type Addresses, isLoopback, needsNoDns } from "./addresses.ts";

const PROXY_HEADER = /^(forwarded|via|x-forwarded-.*|.*-ip)$/;

const urlOfHost = (host = ""): URL | undefined =>
  /^[\w.:[\]-]+$/.test(host) ? (URL.parse(`http://${host}`) ?? undefined) : undefined;

/**
 * Whether a program on the server's own machine sent this itself. A proxy on that machine gives
 * itself away by a forwarding header, by a DNS name, or, as nginx does unconfigured, by HTTP/1.0.
 */
export function isLocal({ socket, headers, httpVersion }: IncomingMessage): boolean {
  const from = socket.remoteAddress;
  return (
    from !== undefined &&
    (isLoopback(from) || from === socket.localAddress) &&
    httpVersion !== "1.0" &&
    needsNoDns(urlOfHost(headers.host)?.hostname ?? "") &&
    !Object.keys(headers).some((name) => PROXY_HEADER.test(name))
  );
}

/** Decides which web pages may use the API and the socket. */
export class OriginPolicy {
  constructor(
    private readonly addresses: Addresses,
    private readonly trustsProxy: boolean,
    /** In a cluster, the page of one node opens sockets to the others. */
    private readonly nodeHosts: Iterable<string> = [],
  ) {}

  /** The host and port that the sender typed. */
  hostOf({ headers }: IncomingMessage): string | undefined {
    const forwarded = this.trustsProxy ? headers["x-forwarded-host"] : undefined;
    const host = typeof forwarded === "string" ? forwarded.split(",")[0]?.trim() : headers.host;
    return urlOfHost(host) && host;
  }

  whyRefused(request: IncomingMessage): Refusal | undefined {
    const host = this.hostOf(request);
    if (!host) return new Refusal("bad_request", "The Host header is not a valid address.");

    const { origin } = request.headers;
    if (origin !== undefined && origin === this.addresses.public) return undefined;
    if (!this.answersTo(host)) {
      return new Refusal(
        "forbidden",
        "This server does not answer to that name. Its host can allow it with --public-url.",
      );
    }
    if (origin !== undefined && ![host, ...this.nodeHosts].some((ours) => isOnHost(origin, ours))) {
      return new Refusal("forbidden", "Pages from other sites cannot use this server.");
    }
    return undefined;
  }

  /** Any site can point its own name at 127.0.0.1 and so pass for our page (DNS rebinding). */
  private answersTo(host: string): boolean {
    const { hostname } = new URL(`http://${host}`);
    if (needsNoDns(hostname) || this.addresses.network.length > 0) return true;
    if ([...this.nodeHosts].some((node) => isOnHost(`http://${host}`, node))) return true;
    const publicUrl = this.addresses.public;
    return publicUrl ? new URL(publicUrl).hostname === hostname : this.trustsProxy;
  }
}

/** The scheme is left out, because a TLS proxy changes it. */
export function isOnHost(url: string, host: string): boolean {
  const parsed = URL.parse(url);
  return parsed !== null && parsed.host === URL.parse(`${parsed.protocol}//${host}`)?.host;
}
