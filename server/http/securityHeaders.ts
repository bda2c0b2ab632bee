import type { RequestHandler } from "express";
import helmet from "helmet";
import type { ServerOptions } from "./options.ts";

const SELF = "'self'";

export const CONTENT_POLICY = {
  defaultSrc: [SELF],
  imgSrc: [SELF, "data:", "blob:"],
  fontSrc: [SELF, "data:"],
  objectSrc: ["'none'"],
  baseUri: ["'none'"],
  formAction: [SELF],
  frameAncestors: ["'none'"],
};

/** Over plain HTTP, the headers that presume TLS would break the page or fill its console. */
export function securityHeaders({ publicUrl, publicAddress }: ServerOptions): RequestHandler {
  const isHttps = publicUrl?.startsWith("https:") ?? false;
  // A game can move to a node that was added after the page loaded, so no list of hosts would do.
  const toAnyNode = { connectSrc: [SELF, isHttps ? "wss:" : "ws:"] };
  const directives =
    publicAddress === undefined ? CONTENT_POLICY : { ...CONTENT_POLICY, ...toAnyNode };
  return helmet({
    contentSecurityPolicy: { useDefaults: false, directives },
    strictTransportSecurity: isHttps && { includeSubDomains: false },
    crossOriginOpenerPolicy: isHttps,
    originAgentCluster: isHttps,
    xFrameOptions: { action: "deny" },
  });
}
