import express, { Router } from "express";
import { LIMITS } from "../../shared/protocol/limits.ts";
import { isSameSecret } from "../access/secrets.ts";
import { bearerOf } from "./credentials.ts";
import { HOST_CHANGES, type HostContext } from "./hostChanges.ts";
import { isLocal } from "./origins.ts";

/** The server's end of control.ts. To anyone else these routes do not exist. */
export function controlRoutes(token: string, context: HostContext): Router {
  const router = Router();
  router.use((request, _response, next) => {
    const isHost = isLocal(request) && isSameSecret(bearerOf(request) ?? "", token);
    next(isHost ? undefined : "router");
  });
  // Room for a whole save file, written out as text.
  router.use(express.json({ limit: 2 * LIMITS.importBytes }));
  for (const [name, run] of Object.entries(HOST_CHANGES)) {
    router.post(`/${name}`, async (request, response) => {
      response.json(await run(context, request.body));
      context.games.saves.logger.info({ change: name }, "changed from the command line");
    });
  }
  return router;
}
