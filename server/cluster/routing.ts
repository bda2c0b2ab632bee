import { setTimeout as delay } from "node:timers/promises";
import { type NextFunction, type Request, type Response, Router } from "express";
import QuickLRU from "quick-lru";
import type { Games } from "../access/games.ts";
import { Refusal } from "../access/refusal.ts";
import { isSaveError } from "../durable/index.ts";
import { readJson } from "../http/apiRoutes.ts";
import type { Directory, NodeReport } from "./directory.ts";
import { callOf, passOn, wasForwarded } from "./forwarding.ts";
import type { Moves } from "./moves.ts";
import type { Peers } from "./peers.ts";
import { type Build, canOpen, chooseNode, isServing } from "./placement.ts";

const SEAT_TIMEOUT_MS = 5000;
const REQUEST_TIMEOUT_MS = 15_000;
const RETRY_MS = 40;
/** How long a game that we have placed takes to show in its node's report, with its players. */
const PLACED_MS = 600;
const PLAYERS_PER_PLACED_GAME = 2;
const ANY_BUILD: Build = { format: 0, content: 0 };

/** Says whether the node is asked as the game's holder, or to open it. */
const ROLE_HEADER = "ascent-node-role";
type Role = "holder" | "opener";
const ASK_AGAIN = 421;

export type RoutingParts = { games: Games; directory: Directory; peers: Peers; moves: Moves };

/** Gets each request to a node that can answer it. Most are answered by whichever node has them. */
export class Routing {
  /** The node of each game that we have just placed. */
  private readonly placed = new QuickLRU<string, string>({ maxSize: 1000, maxAge: PLACED_MS });

  constructor(private readonly parts: RoutingParts) {}

  /** For `/api`, before its own routes. */
  routes(): Router {
    const toNewerBuild = this.toNewerBuild.bind(this);
    return Router()
      .post("/games/:id/seat", readJson, this.toGame.bind(this), (_request, _response, next) =>
        next("router"),
      )
      .all(["/games", "/continue", "/games/:id{/*rest}"], readJson, toNewerBuild);
  }

  /** A seat comes from the node that has the game, or will have, so that its limits decide. */
  private async toGame(request: Request, response: Response, next: NextFunction): Promise<void> {
    const { directory, peers } = this.parts;
    const gameId = String(request.params.id);
    if (wasForwarded(request)) {
      const role = request.get(ROLE_HEADER) === "holder" ? "holder" : "opener";
      if (await this.accepts(gameId, role)) return next();
      return void response.status(ASK_AGAIN).end();
    }

    const deadline = performance.now() + SEAT_TIMEOUT_MS;
    do {
      const [node, role] = await this.nodeFor(gameId, request.body?.protocol);
      // Only the engine, through Redis, can get to this game.
      if (!node) return next();
      if (node.id === directory.self().id) {
        if (await this.accepts(gameId, role)) return next();
      } else if (!directory.isSilent(node.id)) {
        const call = callOf(request);
        call.headers = { ...call.headers, [ROLE_HEADER]: role };
        const answer = await peers.call(node, call, deadline - performance.now());
        if (answer && answer.status !== ASK_AGAIN) return passOn(answer, response);
        this.placed.delete(gameId);
      }
      await delay(RETRY_MS);
    } while (performance.now() < deadline && !response.destroyed);
    throw notAnswering();
  }

  /** In the middle of an upgrade, this build would call the newer one's saves damaged. */
  private async toNewerBuild(request: Request, response: Response, next: NextFunction) {
    const { directory, peers } = this.parts;
    const self = directory.self();
    const newer = peers.reachable().filter((node) => isServing(node) && !canOpen(self, node));
    if (newer.length === 0 || wasForwarded(request)) return next();
    const needs = request.params.id ? await this.needsOf(String(request.params.id)) : undefined;
    if (needs && canOpen(self, needs)) return next();
    const node = newer.find((one) => canOpen(one, needs ?? self));
    if (!node) return next();
    const answer = await peers.call(node, callOf(request), REQUEST_TIMEOUT_MS);
    if (!answer) throw notAnswering();
    passOn(answer, response);
  }

  private async nodeFor(
    gameId: string,
    protocol: unknown,
  ): Promise<[NodeReport | undefined, Role]> {
    const { games, directory, peers } = this.parts;
    const self = directory.self();
    const roomId = await games.rooms.roomIdOf(gameId).catch(() => undefined);
    if (roomId !== undefined) {
      const holder = [self, ...directory.others()].find(({ id }) => roomId.startsWith(`${id}_`));
      return [holder && !peers.isAliveButUnreachable(holder.id) ? holder : undefined, "holder"];
    }

    const nodes = [self, ...peers.reachable()];
    const isMixed = nodes.some((node) => !canOpen(node, self) || !canOpen(self, node));
    const needs = isMixed ? await this.needsOf(gameId) : ANY_BUILD;
    const justChosen = nodes.find(({ id }) => id === this.placed.get(gameId));
    if (justChosen && isServing(justChosen)) return [justChosen, "opener"];
    const node = chooseNode(this.withPlaced(nodes), { gameId, needs, protocol, hereId: self.id });
    if (node) this.placed.set(gameId, node.id);
    else if (self.isDraining) throw notAnswering();
    return [node, "opener"];
  }

  private withPlaced(nodes: readonly NodeReport[]): NodeReport[] {
    const placedAt = [...this.placed.values()];
    return nodes.map((node) => {
      const games = placedAt.filter((id) => id === node.id).length;
      return { ...node, players: node.players + games * PLAYERS_PER_PLACED_GAME };
    });
  }

  private async accepts(gameId: string, role: Role): Promise<boolean> {
    const { games, directory, moves } = this.parts;
    if (await moves.whenMoved(gameId)) return false;
    return games.rooms.has(gameId) || (role === "opener" && !directory.self().isDraining);
  }

  private async needsOf(gameId: string): Promise<Build> {
    const info = await this.parts.games.saves.describe(gameId).catch((error) => {
      if (!isSaveError(error, "not-found")) throw error;
    });
    const { format = 0, content = 0 }: Partial<Build> = info?.newest ?? {};
    return { format, content };
  }
}

const notAnswering = () =>
  new Refusal("unavailable", "The server that has this game is not answering. Try again shortly.");
