import type { SeatReservation } from "@colyseus/sdk";
import type {
  BeginRunRequest,
  DailyBoard,
  Replay,
  RunStanding,
} from "../../shared/protocol/daily.ts";
import type {
  CheckpointListing,
  GameDetails,
  GameList,
  ImportResult,
  KeptKeys,
  LabelRequest,
  LinkPreview,
  NewGameRequest,
  PreviewRequest,
  Scene,
  SeatRequest,
  ServerInfo,
  SettingsRequest,
} from "../../shared/protocol/http.ts";
import { PROTOCOL_VERSION } from "../../shared/protocol/messages.ts";
import { Requests } from "./requests.ts";

export { ApiError } from "./requests.ts";

/** One player's calls to the HTTP API. */
export class Api {
  private readonly requests: Requests;

  /** A change whose answer does not come is sent again for up to `patienceMs`. */
  constructor(
    readonly baseUrl: string,
    readonly secret: string,
    patienceMs = 0,
  ) {
    this.requests = new Requests(baseUrl, secret, patienceMs);
  }

  server = () => this.ask<ServerInfo>("GET", "server");
  games = () => this.ask<GameList>("GET", "games");
  newGame = (request: NewGameRequest) => this.change<GameDetails>("POST", "games", request);
  /** The active game, or a new one when the player has none. */
  continueGame = (playerName: string) =>
    this.change<GameDetails>("POST", "continue", { playerName });
  /** Adds these keys to the browser's cookie, and gives all that it holds. */
  keepKeys = (keys: string[]) => this.ask<KeptKeys>("POST", "keys", { keys });
  previewLink = (link: PreviewRequest) => this.ask<LinkPreview>("POST", "links", link);
  acceptInvite = (code: string, playerName: string, heroId?: string) =>
    this.change<GameDetails>("POST", "invites", { code, playerName, heroId });
  claim = (code: string, playerName: string) =>
    this.change<GameDetails>("POST", "claims", { code, playerName });
  /** `playerName` names the character of a save that has no names of its own. */
  importGame = (file: Blob, playerName?: string) =>
    this.change<ImportResult>(
      "POST",
      `import?${new URLSearchParams(playerName ? { playerName } : {})}`,
      file,
    );

  game = (id: string) => this.ask<GameDetails>("GET", pathTo(id));
  changeSettings = (id: string, request: SettingsRequest) =>
    this.change<GameDetails>("PATCH", pathTo(id), request);
  deleteGame = (id: string) => this.change<object>("DELETE", pathTo(id));
  undelete = (id: string) => this.change<GameDetails>("POST", pathTo(id, "undelete"));
  /** Also makes the game the player's active one, unless they are only coming back to it. */
  seat = (id: string, wish: Omit<SeatRequest, "protocol"> = {}) =>
    this.ask<SeatReservation>("POST", pathTo(id, "seat"), { protocol: PROTOCOL_VERSION, ...wish });
  /** Newest first. */
  history = (id: string) => this.ask<CheckpointListing[]>("GET", pathTo(id, "history"));
  restore = (id: string, checkpoint: string) =>
    this.change<object>("POST", pathTo(id, "restore"), { checkpoint });
  scene = (id: string, checkpoint: string) =>
    this.ask<Scene>("GET", pathTo(id, "history", checkpoint, "scene"));
  /** The owner may name or pin any checkpoint, and a member those that they wrote. */
  label = (id: string, checkpoint: string, request: LabelRequest) =>
    this.change<object>("PATCH", pathTo(id, "history", checkpoint), request);
  restart = (id: string) => this.change<object>("POST", pathTo(id, "restart"));
  exportGame = (id: string) => this.ask<unknown>("GET", pathTo(id, "export"));
  renewInvite = (id: string) => this.change<GameDetails>("POST", pathTo(id, "invite"));
  /** The owner removes anyone else; a member may remove themselves. */
  removeMember = (id: string, memberId: string) =>
    this.change<object>("DELETE", pathTo(id, "members", memberId));
  /** An offer, which the member answers with `takeOver` or `cancelOffer`. */
  handOver = (id: string, memberId: string) =>
    this.change<GameDetails>("POST", pathTo(id, "owner"), { memberId });
  takeOver = (id: string) => this.change<GameDetails>("POST", pathTo(id, "offer"));
  /** The owner withdraws it, or the member declines it. */
  cancelOffer = (id: string) => this.change<GameDetails>("DELETE", pathTo(id, "offer"));

  /** Without a day, today's. */
  daily = (day?: string) =>
    this.ask<DailyBoard>("GET", `daily?${new URLSearchParams(day ? { day } : {})}`);
  beginRun = (request: BeginRunRequest) => this.change<GameDetails>("POST", "daily", request);
  standing = (id: string) => this.ask<RunStanding>("GET", pathTo(id, "run"));
  showNames = (id: string, showsNames: boolean) =>
    this.ask<RunStanding>("PATCH", pathTo(id, "run"), { showsNames });
  replay = (day: string, id: string) =>
    this.ask<Replay>("GET", `daily/${day}/replays/${encodeURIComponent(id)}`);

  private ask<Result>(method: string, path: string, body?: object): Promise<Result> {
    return this.requests.send({ method, path, body });
  }

  private change<Result>(method: string, path: string, body?: object): Promise<Result> {
    return this.requests.sendOnce({ method, path, body });
  }
}

const pathTo = (...parts: string[]) => `games/${parts.map(encodeURIComponent).join("/")}`;
