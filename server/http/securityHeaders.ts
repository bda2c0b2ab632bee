import type { RequestHandler } from "express";
import helmet from "helmet";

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
export function securityHeaders(publicUrl: string | undefined): RequestHandler {
  const isHttps = publicUrl?.startsWith("https:") ?? false;
  return helmet({
    contentSecurityPolicy: { useDefaults: false, directives: CONTENT_POLICY },
    strictTransportSecurity: isHttps && { includeSubDomains: false },
    crossOriginOpenerPolicy: isHttps,
    originAgentCluster: isHttps,
    xFrameOptions: { action: "deny" },
  });
}
