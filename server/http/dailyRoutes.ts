import { promisify } from "node:util";
import { gunzip } from "node:zlib";
import { Router } from "express";
import { BeginRunRequest, Day, NamesRequest } from "../../shared/protocol/daily.ts";
import { isCreated } from "../access/createGame.ts";
import { detailsOf } from "../access/listings.ts";
import { parseRequest, tooMuchWork } from "../access/refusal.ts";
import type { DailyRuns } from "../daily/dailyRuns.ts";
import { type ApiContext, readJson } from "./apiRoutes.ts";
import { playerOf } from "./credentials.ts";
import { receiptOf } from "./idempotency.ts";
import { addressOf } from "./rateLimits.ts";

type Context = Pick<ApiContext, "access" | "countNewGame" | "linkBaseFor">;

export function dailyRoutes(runs: DailyRuns, { access, countNewGame, linkBaseFor }: Context) {
  return Router()
    .get("/daily", async (request, response) => {
      const day = parseRequest(Day.optional(), request.query.day);
      response.json(await runs.board(playerOf(request), day));
    })
    .post("/daily", readJson, async (request, response) => {
      const player = playerOf(request);
      const wanted = parseRequest(BeginRunRequest, request.body);
      const receipt = receiptOf(request);
      if (!(await isCreated(access, receipt))) await countNewGame(request, response);
      const id = await runs.begin(player, wanted, receipt);
      response.json(detailsOf(await access.games.visit(id, player, "view"), linkBaseFor(request)));
    })
    .get("/daily/:day/replays/:id", async (request, response) => {
      const { bytes } = access.games.shares.ofAddress(addressOf(request));
      if (bytes?.waitMs) throw tooMuchWork();
      const day = parseRequest(Day, request.params.day);
      const packed = await runs.rankings.replay(day, request.params.id);
      bytes?.overdraw(packed.length);
      response.type("json").vary("accept-encoding");
      if (request.acceptsEncodings("gzip")) response.set("content-encoding", "gzip").send(packed);
      else response.send(await promisify(gunzip)(packed));
    })
    .get("/games/:id/run", async (request, response) => {
      response.json(await runs.standing(request.params.id, playerOf(request)));
    })
    .patch("/games/:id/run", readJson, async (request, response) => {
      const [id, player] = [String(request.params.id), playerOf(request)];
      await runs.showNames(id, player, parseRequest(NamesRequest, request.body).showsNames);
      response.json(await runs.standing(id, player));
    });
}
