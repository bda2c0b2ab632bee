import type { IncomingMessage } from "node:http";
import { type AddressInfo, isIPv6 } from "node:net";
import { type MatchMakerDriver, matchMaker, type Presence } from "@colyseus/core";
import { type RequestHandler, Router } from "express";
import type { Logger } from "pino";
import { PROTOCOL_VERSION } from "../../shared/protocol/messages.ts";
import type { Games } from "../access/games.ts";
import { newToken } from "../access/secrets.ts";
import { type Health, Relays, wasRelayed } from "../durable/index.ts";
import type { Admission } from "../load/admission.ts";
import { Directory, type NodeReport } from "./directory.ts";
import { acceptForwarded, wasForwarded } from "./forwarding.ts";
import { HAND_OVER_MS, Moves } from "./moves.ts";
import { Peers } from "./peers.ts";
import { connectRedis, type RedisLink } from "./redis.ts";
import { Routing } from "./routing.ts";
import type { ClusterSettings } from "./settings.ts";

const CHECK_INTERVAL_MS = 1000;
/** A dead connection to Redis has been replaced well within this time. */
const DEAF_MS = 4000;
const HEARING_PATH = "/cluster/hearing";

export type NodeParts = { games: Games; admission: Admission; log: Logger };

/** This server as one of several. Redis carries their messages, and owns nothing. */
export class ClusterNode {
  /** For `defineServer`. */
  readonly colyseus: { presence: Presence; driver: MatchMakerDriver; publicAddress?: string };
  /** The most that stopping takes longer than on a lone server. */
  readonly handOverMs = HAND_OVER_MS;
  readonly relays = new Relays();
  readonly directory: Directory;

  private readonly peers: Peers;
  private readonly moves: Moves;
  private readonly key = newToken();
  private address = "";
  private canSave = true;
  /** Redis answers other nodes, and not this one. */
  private isCutOff = false;
  private timer: NodeJS.Timeout | undefined;

  static async connect(settings: ClusterSettings, parts: NodeParts): Promise<ClusterNode> {
    return new ClusterNode(settings, await connectRedis(settings.redis, parts.log), parts);
  }

  private constructor(
    private readonly settings: ClusterSettings,
    private readonly redis: RedisLink,
    private readonly parts: NodeParts,
  ) {
    const { presence, driver } = redis;
    this.colyseus = { presence, driver, publicAddress: settings.publicAddress };
    this.directory = new Directory(presence, () => this.report());
    this.peers = new Peers(this.directory, parts.log);
    this.moves = new Moves({ ...parts, directory: this.directory, peers: this.peers });
  }

  /** Tells the others where we listen. On every interface, that is the one which leads to Redis. */
  async join({ address, port }: Omit<AddressInfo, "family">): Promise<void> {
    const host = ["0.0.0.0", "::"].includes(address) ? this.redis.localAddress : address;
    this.address = this.settings.nodeAddress ?? `${isIPv6(host) ? `[${host}]` : host}:${port}`;
    await this.directory.start();
    this.timer = setInterval(() => void this.check(), CHECK_INTERVAL_MS).unref();
    this.parts.log.info(
      { node: matchMaker.processId, address: this.address },
      "joined the cluster",
    );
  }

  /** Goes before the rate limits. */
  fromPeers(): RequestHandler {
    return Router()
      .use(acceptForwarded(this.key))
      .get(HEARING_PATH, (request, response, next) => {
        if (!wasForwarded(request)) return next();
        response.status(this.directory.isFresh(matchMaker.processId) ? 204 : 503).end();
      });
  }

  /** Goes before the routes of `/api`. */
  toPeers(): RequestHandler {
    const { directory, peers, moves } = this;
    return new Routing({ games: this.parts.games, directory, peers, moves }).routes();
  }

  /** Takes a socket whose room is on another node, and says whether it did. */
  relay(request: IncomingMessage): boolean {
    const [nodeId = "", roomId = ""] =
      (request.url ?? "").split("?")[0]?.split("/").slice(-2) ?? [];
    const node = nodeId === matchMaker.processId ? undefined : this.directory.get(nodeId);
    if (!node || wasRelayed(request)) return false;
    this.relays.carry(request, node.address, roomId);
    return true;
  }

  /** With Redis away from every node, games still play and save, and no node is the worse one. */
  health(): Health {
    return this.isCutOff
      ? { ok: false, reason: "Only other nodes can reach Redis." }
      : { ok: true };
  }

  /** Passes on our games, and once no more can come, the sockets that we relay. */
  async handOver(stopListening: () => void): Promise<void> {
    this.directory.announce();
    await this.moves.handOverGames();
    stopListening();
    await this.moves.handOverSockets(this.relays);
  }

  /** Colyseus closes the connections to Redis when it shuts down. */
  leave(): void {
    clearInterval(this.timer);
    this.directory.stop();
    this.peers.close();
    for (const relay of this.relays) relay.cut();
  }

  private report(): NodeReport {
    const { games, admission } = this.parts;
    const { load, isFull, isDraining } = admission.report();
    const { format, content } = games.saves.definition;
    return {
      id: matchMaker.processId,
      address: this.address,
      publicAddress: this.settings.publicAddress,
      key: this.key,
      protocol: PROTOCOL_VERSION,
      format,
      content,
      players: matchMaker.stats.local.ccu,
      rooms: games.rooms.size,
      load,
      isFull,
      isDraining,
      canSave: this.canSave,
    };
  }

  private async check(): Promise<void> {
    const isDeaf = performance.now() - this.directory.heardAt(matchMaker.processId) > DEAF_MS;
    const asked = isDeaf ? this.directory.others().slice(0, 3) : [];
    const call = { method: "GET", path: HEARING_PATH };
    const [health, ...answers] = await Promise.all([
      this.parts.games.saves.health(),
      ...asked.map((node) => this.peers.call(node, call, CHECK_INTERVAL_MS)),
    ]);
    this.canSave = health.ok;
    this.isCutOff = answers.some((answer) => answer?.status === 204);
  }
}
