import { setTimeout as delay } from "node:timers/promises";
import { matchMaker } from "@colyseus/core";
import type { Logger } from "pino";
import QuickLRU from "quick-lru";
import type { Games } from "../access/games.ts";
import { endsWithin } from "../durable/concurrency.ts";
import type { Relay } from "../durable/index.ts";
import type { GameRoom } from "../room/gameRoom.ts";
import type { Directory } from "./directory.ts";
import type { Peers } from "./peers.ts";
import { excessOf, isServing, weightOf } from "./placement.ts";

const BATCH_INTERVAL_MS = 100;
/** However many games and sockets a node has, it has passed them on within these times. */
const GAMES_WITHIN_MS = 3500;
const SOCKETS_WITHIN_MS = 1500;
export const HAND_OVER_MS = GAMES_WITHIN_MS + SOCKETS_WITHIN_MS;

const BALANCE_INTERVAL_MS = 1000;
const MOVES_PER_BALANCE = 5;
/** In a rolling restart the next node stops within this time, and fills the empty one by itself. */
const SETTLE_MS = 10_000;
/** A game that comes back to us after a move is left in peace for this long. */
const REST_MS = 10 * 60_000;
const CALL_TIMEOUT_MS = 250;

export type MovesParts = { games: Games; directory: Directory; peers: Peers; log: Logger };

/**
 * Moves games to other nodes. A move closes the room after its last write. Its players then ask for
 * a seat again, and the game opens wherever a new one would.
 */
export class Moves {
  private readonly moving = new Map<string, Promise<void>>();
  private readonly rested = new QuickLRU<string, true>({ maxSize: 10_000, maxAge: REST_MS });
  private readonly timer = setInterval(() => this.balance(), BALANCE_INTERVAL_MS).unref();

  constructor(private readonly parts: MovesParts) {}

  /** Whether the game was on its way out. */
  async whenMoved(gameId: string): Promise<boolean> {
    const moving = this.moving.get(gameId);
    if (moving) await endsWithin(moving, BALANCE_INTERVAL_MS);
    return moving !== undefined;
  }

  /** A few at a time, so that the others never meet all our players in one instant. */
  async handOverGames(): Promise<void> {
    clearInterval(this.timer);
    const { rooms } = this.parts.games;
    const left = () => rooms.saveIds.filter((gameId) => !this.moving.has(gameId));
    await this.inBatches(left, GAMES_WITHIN_MS, (gameId) => this.move(gameId));
  }

  /** Their players come back through another node, to rooms that have stayed open for them. */
  async handOverSockets(relays: Iterable<Relay>): Promise<void> {
    const left = new Map<string, Relay[]>();
    for (const relay of relays) left.set(relay.roomId, [...(left.get(relay.roomId) ?? []), relay]);
    const cutting: Promise<void>[] = [];
    const cut = async (roomId: string) => {
      const ofRoom = left.get(roomId) ?? [];
      left.delete(roomId);
      await matchMaker
        .remoteRoomCall<GameRoom>(roomId, "awaitReturn", [], CALL_TIMEOUT_MS)
        .catch(() => {});
      for (const relay of ofRoom) relay.cut();
    };
    await this.inBatches(
      () => [...left.keys()],
      SOCKETS_WITHIN_MS - CALL_TIMEOUT_MS,
      (roomId) => cutting.push(cut(roomId)),
    );
    await endsWithin(Promise.all(cutting), CALL_TIMEOUT_MS);
  }

  /** Stops early if there is no node left to take them. */
  private async inBatches(left: () => string[], withinMs: number, pass: (id: string) => void) {
    const endsAt = performance.now() + withinMs;
    for (let ids = left(); ids.length > 0 && performance.now() < endsAt; ids = left()) {
      if (!this.parts.peers.reachable().some(isServing)) return;
      const batchesLeft = Math.max(1, (endsAt - performance.now()) / BATCH_INTERVAL_MS - 1);
      for (const id of ids.slice(0, Math.ceil(ids.length / batchesLeft))) pass(id);
      await delay(BATCH_INTERVAL_MS);
    }
  }

  /** The games that have been here longest go first, so one that has just come is not moved on. */
  private balance(): void {
    const { games, directory, peers, log } = this.parts;
    const self = directory.self();
    const isSettled = performance.now() - directory.changedAt > SETTLE_MS;
    if (!isSettled || !self.canSave || this.moving.size > 0) return;
    const excessGames = excessOf(self, peers.reachable()) / (weightOf(self) / self.rooms || 1);
    const leaving = games.rooms.saveIds
      .filter((gameId) => !this.rested.has(gameId))
      .slice(0, Math.ceil(Math.min(excessGames, Math.max(MOVES_PER_BALANCE, excessGames / 10))));
    if (leaving.length > 0) log.info({ games: leaving.length }, "moving games to emptier nodes");
    for (const gameId of leaving) {
      this.rested.set(gameId, true);
      this.move(gameId);
    }
  }

  private move(gameId: string): void {
    const moved = this.parts.games.rooms.close(gameId).finally(() => this.moving.delete(gameId));
    this.moving.set(gameId, moved);
  }
}
