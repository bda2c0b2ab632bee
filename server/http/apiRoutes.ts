import express, { type Request, type Response, Router } from "express";
import {
  ContinueRequest,
  HandOverRequest,
  InviteRequest,
  LabelRequest,
  LinkRequest,
  NewGameRequest,
  PreviewRequest,
  RestoreRequest,
  SeatRequest,
  type ServerInfo,
  SettingsRequest,
} from "../../shared/protocol/http.ts";
import { PROTOCOL_VERSION } from "../../shared/protocol/messages.ts";
import type { Access } from "../access/access.ts";
import { isCreated } from "../access/createGame.ts";
import { detailsOf, type LinkBase } from "../access/listings.ts";
import type { Lobby } from "../access/lobby.ts";
import { PlayerActions } from "../access/playerActions.ts";
import { previewLink } from "../access/previewLink.ts";
import { parseRequest, Refusal, tooMuchWork } from "../access/refusal.ts";
import type { Seats } from "../access/seats.ts";
import { HISTORY_LIMITS } from "../durable/index.ts";
import { playerOf } from "./credentials.ts";
import { receiptOf } from "./idempotency.ts";
import { keepKeys } from "./keyCookie.ts";
import { addressOf, type CountNewGame } from "./rateLimits.ts";

const MAX_REQUEST_BYTES = 4096;
/** What listing one game costs an address, as if it were work on so many bytes of a save. */
const LISTING_BYTES = 4096;

export const readJson = express.json({
  limit: MAX_REQUEST_BYTES,
  type: () => true,
  inflate: false,
});

export interface ApiContext {
  access: Access;
  seats: Seats;
  lobby: Lobby;
  build: string;
  linkBaseFor(request: Request): LinkBase;
  countNewGame: CountNewGame;
}

/** The other end of client/net/api.ts. */
export function apiRoutes({
  access,
  seats,
  lobby,
  build,
  linkBaseFor,
  countNewGame,
}: ApiContext): Router {
  const router = Router();

  type Answer = (request: Request, player: string, response: Response) => Promise<unknown>;
  const route = (method: "get" | "post" | "patch" | "delete", path: string, answer: Answer) =>
    router[method](path, readJson, async (request, response) => {
      response.json((await answer(request, playerOf(request), response)) ?? {});
    });
  const gameOf = (request: Request, player: string) =>
    new PlayerActions(
      access,
      String(request.params.id),
      player,
      addressOf(request),
      receiptOf(request),
    );
  const details = async (request: Request, player: string, id = String(request.params.id)) =>
    detailsOf(await access.games.visit(id, player, "view"), linkBaseFor(request));

  const info = {
    protocol: PROTOCOL_VERSION,
    build,
    slots: access.players.slotCount,
    history: HISTORY_LIMITS,
  };
  router.get("/server", (request, response) => {
    response.json({ ...info, linkBase: linkBaseFor(request) } satisfies ServerInfo);
  });
  route("post", "/keys", async (request, _player, response) => keepKeys(request, response));

  route("get", "/games", async (request, player) => {
    const { bytes } = access.games.shares.ofAddress(addressOf(request));
    if (bytes?.waitMs) throw tooMuchWork();
    const list = await lobby.list(player);
    bytes?.overdraw(LISTING_BYTES * [list.slots, list.invited, list.deleted].flat().length);
    return list;
  });
  route("post", "/games", async (request, player, response) => {
    const wanted = parseRequest(NewGameRequest, request.body);
    const receipt = receiptOf(request);
    if (!(await isCreated(access, receipt))) await countNewGame(request, response);
    return details(request, player, await lobby.newGame(player, wanted, receipt));
  });
  route("post", "/continue", async (request, player, response) => {
    const { playerName } = parseRequest(ContinueRequest, request.body);
    const mayCreate = () => countNewGame(request, response);
    const id = await lobby.continue(player, playerName, mayCreate, receiptOf(request));
    return details(request, player, id);
  });
  route("post", "/links", (request, player) =>
    previewLink(access.games, player, parseRequest(PreviewRequest, request.body)),
  );
  route("post", "/invites", async (request, player) => {
    const invite = parseRequest(InviteRequest, request.body);
    return details(request, player, await lobby.acceptInvite(player, invite, receiptOf(request)));
  });
  route("post", "/claims", async (request, player) => {
    const link = parseRequest(LinkRequest, request.body);
    return details(request, player, await lobby.claim(player, link, receiptOf(request)));
  });

  route("get", "/games/:id", async (request, player) => {
    const visit = await access.games.visit(String(request.params.id), player, "view");
    // Its invite is about to be shown, and has to keep working.
    if (visit.roster.isVisit) await access.games.changeRoster(visit.info.id, (roster) => roster);
    return detailsOf(visit, linkBaseFor(request));
  });
  route("patch", "/games/:id", async (request, player) => {
    await gameOf(request, player).changeSettings(parseRequest(SettingsRequest, request.body));
    return details(request, player);
  });
  route("delete", "/games/:id", (request, player) => gameOf(request, player).delete());
  route("post", "/games/:id/undelete", async (request, player) => {
    await gameOf(request, player).undelete();
    // A game whose roster is damaged has no details, and is back all the same.
    const hasRoster = await access.games.rosterOf(String(request.params.id));
    return hasRoster && details(request, player);
  });
  route("post", "/games/:id/seat", (request, player) => {
    const { protocol, ...wish } = parseRequest(SeatRequest, request.body);
    if (protocol !== PROTOCOL_VERSION) {
      throw new Refusal("outdated", "The server has been updated. Reload the page.");
    }
    const gameId = String(request.params.id);
    return seats.reserve({ ...wish, gameId, player, address: addressOf(request) });
  });
  route("get", "/games/:id/history", (request, player) => gameOf(request, player).history());
  route("get", "/games/:id/history/:checkpoint/scene", (request, player) =>
    gameOf(request, player).scene(String(request.params.checkpoint)),
  );
  route("patch", "/games/:id/history/:checkpoint", (request, player) => {
    const label = parseRequest(LabelRequest, request.body);
    return gameOf(request, player).label(String(request.params.checkpoint), label);
  });
  route("post", "/games/:id/restore", (request, player) =>
    gameOf(request, player).restore(parseRequest(RestoreRequest, request.body).checkpoint),
  );
  route("post", "/games/:id/restart", (request, player) => gameOf(request, player).restart());
  route("post", "/games/:id/invite", async (request, player) => {
    await gameOf(request, player).renewInvite();
    return details(request, player);
  });
  route("delete", "/games/:id/members/:memberId", (request, player) =>
    gameOf(request, player).removeMember(String(request.params.memberId)),
  );
  route("post", "/games/:id/owner", async (request, player) => {
    await gameOf(request, player).handOver(parseRequest(HandOverRequest, request.body).memberId);
    return details(request, player);
  });
  route("post", "/games/:id/offer", async (request, player) => {
    await gameOf(request, player).takeOver();
    return details(request, player);
  });
  route("delete", "/games/:id/offer", async (request, player) => {
    await gameOf(request, player).cancelOffer();
    return details(request, player);
  });
  return router;
}
