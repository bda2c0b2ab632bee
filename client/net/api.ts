import type { SeatReservation } from "@colyseus/sdk";
import type {
  CheckpointListing,
  ErrorBody,
  ErrorCode,
  GameDetails,
  GameList,
  ImportResult,
  NewGameRequest,
  ServerInfo,
  SettingsRequest,
} from "../../shared/protocol/http.ts";
import { PROTOCOL_VERSION } from "../../shared/protocol/messages.ts";

const REQUEST_TIMEOUT_MS = 20_000;
const PASSING_ERRORS: ApiError["code"][] = ["unreachable", "unavailable", "rate_limited"];

export class ApiError extends Error {
  constructor(
    readonly code: ErrorCode | "unreachable",
    message: string,
    /** With `busy`. */
    readonly line: Pick<ErrorBody, "position" | "retryAfterMs"> = {},
  ) {
    super(message);
  }

  /** Whether the same request may succeed in a moment. */
  get isPassing(): boolean {
    return PASSING_ERRORS.includes(this.code);
  }
}

/** One player's calls to the HTTP API. */
export class Api {
  constructor(
    readonly baseUrl: string,
    readonly secret: string,
  ) {}

  server = () => this.call<ServerInfo>("GET", "server");
  games = () => this.call<GameList>("GET", "games");
  newGame = (request: NewGameRequest) => this.call<GameDetails>("POST", "games", request);
  /** The active game, or a new one when the player has none. */
  continueGame = (playerName: string) => this.call<GameDetails>("POST", "continue", { playerName });
  acceptInvite = (code: string, playerName: string) =>
    this.call<GameDetails>("POST", "invites", { code, playerName });
  claim = (code: string, playerName: string) =>
    this.call<GameDetails>("POST", "claims", { code, playerName });
  /** `playerName` names the character of a save that has no names of its own. */
  importGame = (file: Blob, playerName?: string) =>
    this.call<ImportResult>(
      "POST",
      `import?${new URLSearchParams(playerName ? { playerName } : {})}`,
      file,
    );

  game = (id: string) => this.call<GameDetails>("GET", pathTo(id));
  changeSettings = (id: string, request: SettingsRequest) =>
    this.call<GameDetails>("PATCH", pathTo(id), request);
  deleteGame = (id: string) => this.call<object>("DELETE", pathTo(id));
  undelete = (id: string) => this.call<GameDetails>("POST", pathTo(id, "undelete"));
  /** Also makes the game the player's active one. */
  seat = (id: string) =>
    this.call<SeatReservation>("POST", pathTo(id, "seat"), { protocol: PROTOCOL_VERSION });
  /** Newest first. */
  history = (id: string) => this.call<CheckpointListing[]>("GET", pathTo(id, "history"));
  restore = (id: string, checkpoint: string) =>
    this.call<object>("POST", pathTo(id, "restore"), { checkpoint });
  restart = (id: string) => this.call<object>("POST", pathTo(id, "restart"));
  exportGame = (id: string) => this.call<unknown>("GET", pathTo(id, "export"));
  renewInvite = (id: string) => this.call<GameDetails>("POST", pathTo(id, "invite"));
  /** The owner removes anyone else; a member may remove themselves. */
  removeMember = (id: string, memberId: string) =>
    this.call<object>("DELETE", pathTo(id, "members", memberId));
  /** An offer, which the member answers with `takeOver` or `cancelOffer`. */
  handOver = (id: string, memberId: string) =>
    this.call<GameDetails>("POST", pathTo(id, "owner"), { memberId });
  takeOver = (id: string) => this.call<GameDetails>("POST", pathTo(id, "offer"));
  /** The owner withdraws it, or the member declines it. */
  cancelOffer = (id: string) => this.call<GameDetails>("DELETE", pathTo(id, "offer"));

  private async call<Result>(method: string, path: string, body?: object): Promise<Result> {
    const isFile = body instanceof Blob;
    let response: Response;
    let answer: unknown;
    try {
      response = await fetch(new URL(`/api/${path}`, this.baseUrl), {
        method,
        headers: {
          authorization: `Bearer ${this.secret}`,
          "content-type": isFile ? "application/octet-stream" : "application/json",
        },
        body: isFile ? body : JSON.stringify(body),
        signal: AbortSignal.timeout(REQUEST_TIMEOUT_MS),
      });
      answer = await response.json();
    } catch {
      throw new ApiError("unreachable", "The server cannot be reached.");
    }
    if (response.ok) return answer as Result;
    const { code, error, ...line } = answer as ErrorBody;
    throw new ApiError(code, error, line);
  }
}

const pathTo = (...parts: string[]) => `games/${parts.map(encodeURIComponent).join("/")}`;
