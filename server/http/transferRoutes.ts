import { Router } from "express";
import { z } from "zod";
import { Name } from "../../shared/protocol/http.ts";
import { PlayerActions } from "../access/playerActions.ts";
import { parseRequest } from "../access/refusal.ts";
import { exportGame, importGame, receiveSaveFile } from "../import/transfer.ts";
import type { ApiContext } from "./apiRoutes.ts";
import { playerOf } from "./credentials.ts";
import { receiptOf } from "./idempotency.ts";
import { addressOf } from "./rateLimits.ts";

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
      const share = access.games.shares.ofAddress(addressOf(request));
      const imported = await share.upload(async () => {
        const bytes = await receiveSaveFile(request, request.get("content-length"))
          // A sender that is left unable to finish may never look at the refusal.
          .finally(() => request.resume());
        await share.turnFor(bytes.length);
        return importGame(access, bytes, { player, name, receipt: receiptOf(request, bytes) });
      });
      response.json(imported);
    })
    .get("/games/:id/export", async (request, response) => {
      const { id } = request.params;
      const game = new PlayerActions(access, id, playerOf(request), addressOf(request));
      const { roster } = await game.visitForWork("export", 1);
      const file = await exportGame(access.games, id, roster);
      response.type("json").send(`${JSON.stringify(file, null, 2)}\n`);
    });
}
