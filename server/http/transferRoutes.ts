import { Router } from "express";
import { z } from "zod";
import { Name } from "../../shared/protocol/http.ts";
import { PlayerActions } from "../access/playerActions.ts";
import { parseRequest } from "../access/refusal.ts";
import { exportGame, importGame, receiveSaveFile } from "../import/transfer.ts";
import type { ApiContext } from "./apiRoutes.ts";
import { playerOf } from "./credentials.ts";

const ImportQuery = z.object({ playerName: Name.optional() });

/** The two routes that carry a whole save file. */
export function transferRoutes({
  access,
  countNewGame,
}: Pick<ApiContext, "access" | "countNewGame">) {
  return Router()
    .post("/import", async (request, response) => {
      const player = playerOf(request);
      const { playerName: name } = parseRequest(ImportQuery, request.query);
      // Counted first: reading a file is the costly part, also when it is then refused.
      await countNewGame(request, response);
      const bytes = await receiveSaveFile(request, request.get("content-length"))
        // A sender that is left unable to finish may never look at the refusal.
        .finally(() => request.resume());
      response.json(await importGame(access, bytes, { player, name }));
    })
    .get("/games/:id/export", async (request, response) => {
      const { id } = request.params;
      const { roster } = await new PlayerActions(access, id, playerOf(request)).visitSound(
        "export",
      );
      const file = await exportGame(access.games, id, roster);
      response.type("json").send(`${JSON.stringify(file, null, 2)}\n`);
    });
}
