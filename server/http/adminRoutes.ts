import { type RequestHandler, Router } from "express";
import helmet from "helmet";
import type { Registry } from "prom-client";
import { Refusal } from "../access/refusal.ts";
import { isSameSecret } from "../access/secrets.ts";
import { bearerOf, passwordOf } from "./credentials.ts";
import { isOnHost, type OriginPolicy } from "./origins.ts";
import { CONTENT_POLICY } from "./securityHeaders.ts";

/** `/metrics` for Prometheus and the Colyseus monitor, for whoever holds the admin token. */
export function adminRoutes(adminToken: string, metrics: Registry, origins: OriginPolicy): Router {
  const requireToken: RequestHandler = (request, response, next) => {
    response.set("cache-control", "no-store");
    if (isSameSecret(bearerOf(request) ?? passwordOf(request) ?? "", adminToken)) return next();
    response.set("www-authenticate", 'Basic realm="Ascent admin"');
    throw new Refusal("unauthorized", "This needs the server's admin token.");
  };

  // The monitor calls room methods by GET, and a browser adds a remembered password to any link.
  const refuseForgedCalls: RequestHandler = (request, _response, next) => {
    const isFromMonitor = isOnHost(request.headers.referer ?? "", origins.hostOf(request) ?? "");
    if (!request.url.includes("?") || bearerOf(request) || isFromMonitor) return next();
    throw new Refusal("forbidden", "Pages from other sites cannot use the monitor.");
  };

  // Loaded on the first visit: it is slow to import, and a restart should be quick.
  let panel: Promise<RequestHandler> | undefined;
  const showMonitor: RequestHandler = async (request, response, next) => {
    panel ??= import("@colyseus/monitor").then(({ monitor }) => monitor());
    (await panel)(request, response, next);
  };

  return Router()
    .get("/metrics", requireToken, async (_request, response) => {
      response.type(metrics.contentType).send(await metrics.metrics());
    })
    .use(
      "/monitor",
      requireToken,
      refuseForgedCalls,
      helmet.referrerPolicy({ policy: "same-origin" }),
      helmet.contentSecurityPolicy({
        useDefaults: false,
        directives: { ...CONTENT_POLICY, styleSrc: ["'self'", "'unsafe-inline'"] },
      }),
      showMonitor,
    );
}
