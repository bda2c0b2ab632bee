import cors from "cors";
import express, { type Express, type Request } from "express";
import type { Logger } from "pino";
import type { Access } from "../access/access.ts";
import { Lobby } from "../access/lobby.ts";
import { Refusal } from "../access/refusal.ts";
import { Seats } from "../access/seats.ts";
import type { Visitors } from "../access/visitors.ts";
import type { ClusterNode } from "../cluster/clusterNode.ts";
import type { DailyRuns } from "../daily/dailyRuns.ts";
import type { Admission } from "../load/admission.ts";
import { type Addresses, linkBaseOf } from "./addresses.ts";
import { adminRoutes } from "./adminRoutes.ts";
import { apiRoutes } from "./apiRoutes.ts";
import { controlRoutes } from "./controlRoutes.ts";
import { dailyRoutes } from "./dailyRoutes.ts";
import { answerErrors } from "./errors.ts";
import { PAGE_DIRECTORY } from "./installation.ts";
import type { Metrics } from "./metrics.ts";
import type { ServerOptions } from "./options.ts";
import { isLocal, type OriginPolicy } from "./origins.ts";
import { loadPage } from "./page.ts";
import { limitNewGames, limitRequests } from "./rateLimits.ts";
import { securityHeaders } from "./securityHeaders.ts";
import { transferRoutes } from "./transferRoutes.ts";

export interface AppParts {
  access: Access;
  admission: Admission;
  visitors: Visitors;
  dailyRuns: DailyRuns;
  cluster: ClusterNode | undefined;
  addresses: Addresses;
  origins: OriginPolicy;
  controlToken: string;
  metrics: Metrics | undefined;
  log: Logger;
}

/** Every HTTP route, in the order that a request meets them. */
export function createApp(options: ServerOptions, parts: AppParts): Express {
  const { access, admission, visitors, cluster, addresses, origins, controlToken, metrics, log } =
    parts;
  const page = loadPage(options.page ?? PAGE_DIRECTORY);
  const app = express().set("trust proxy", options.trustProxy).set("etag", false);

  app.use(securityHeaders(options));
  app.use(["/api", "/health", "/ready"], (_request, response, next) => {
    response.set("cache-control", "no-store");
    next();
  });

  // A load balancer or a scraper may know the server by any name, so these skip the origin check.
  app.get("/health", async (request, response) => {
    const saving = await access.games.saves.health();
    const health = saving.ok && cluster ? cluster.health() : saving;
    // The reason can name the host's folders.
    response.status(health.ok ? 200 : 503).json(isLocal(request) ? health : { ok: health.ok });
  });
  app.get("/ready", async (_request, response) => {
    const { isDraining, isFull } = admission.report();
    const { ok } = await access.games.saves.health();
    const reason = isDraining ? "draining" : !ok ? "not-saving" : isFull ? "full" : undefined;
    response.status(reason ? 503 : 200).json({ ready: !reason, reason });
  });
  if (cluster) app.use(cluster.fromPeers());
  if (options.publicUrl) app.use("/api", cors({ origin: [options.publicUrl], maxAge: 7200 }));
  app.use(limitRequests(options.requestsPerMinute));
  if (options.adminToken && metrics) {
    app.use(adminRoutes(options.adminToken, metrics.registry, origins));
  }

  app.use((request, _response, next) => next(origins.whyRefused(request)));
  const linkBaseFor = (request: Request) => {
    const scheme = request.secure ? "https" : "http";
    return linkBaseOf(addresses, new URL(`${scheme}://${origins.hostOf(request)}`).origin);
  };
  const countNewGame = limitNewGames(options.newGamesPerHour);
  if (cluster) app.use("/api", cluster.toPeers());
  app.use("/api", transferRoutes({ access, countNewGame }));
  app.use("/api", dailyRoutes(parts.dailyRuns, { access, countNewGame, linkBaseFor }));
  const lobby = new Lobby(access, visitors);
  const seats = new Seats(access, admission);
  app.use(
    "/api",
    apiRoutes({ access, seats, lobby, build: page.build, linkBaseFor, countNewGame }),
  );
  const linkOrigin = linkBaseOf(addresses).origin;
  app.use("/control", controlRoutes(controlToken, { ...access, linkOrigin }));
  app.use(page.serve);

  app.use((_request, _response, next) => next(new Refusal("not_found", "There is nothing here.")));
  app.use(answerErrors(log, metrics));
  return app;
}
