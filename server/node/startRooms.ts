import type { IncomingMessage, Server } from "node:http";
import { format } from "node:util";
import { defineRoom, defineServer, matchMaker } from "@colyseus/core";
import type { Logger } from "pino";
import { ROOM_NAME } from "../../shared/protocol/messages.ts";
import type { Games } from "../access/games.ts";
import type { ClusterNode } from "../cluster/clusterNode.ts";
import type { Connections } from "../http/connections.ts";
import type { OriginPolicy } from "../http/origins.ts";
import { admitsSocket } from "../http/socketGate.ts";
import { GameRoom, type GameRoomOptions } from "../room/gameRoom.ts";
import { Scheduler } from "../room/scheduler.ts";
import { GameTransport } from "../room/transport.ts";
import { keepBreakdown } from "./breakdownFiles.ts";

export interface RoomSettings {
  debug: boolean;
  savesFolder: string;
  onRunOver(saveId: string): void;
  cluster: ClusterNode | undefined;
  log: Logger;
  onTick: ((lateMs: number) => void) | undefined;
}

/**
 * Colyseus with its socket and none of its HTTP routes. With no matchmaking route, the only way
 * into a room is a seat from our API, and its router never meets a malformed request.
 */
export async function startRooms(games: Games, settings: RoomSettings) {
  const { debug, savesFolder, onRunOver, cluster, log, onTick } = settings;
  const transport = new GameTransport();
  const roomOptions: GameRoomOptions = {
    scheduler: new Scheduler(onTick),
    partyOf: games.partyOf,
    loadAgreed: games.loadAgreed,
    onRemark: (saveId, text) => log[debug ? "info" : "debug"]({ saveId }, text),
    onBreakdown(saveId, error, recording) {
      games.breakdowns.note(saveId);
      if (!recording) return;
      void keepBreakdown(savesFolder, { saveId, error: String(error), recording }, log);
    },
    onRunOver,
    shares: games.shares,
    logger: log,
    debug,
  };
  const colyseus = defineServer({
    rooms: { [ROOM_NAME]: defineRoom(GameRoom, roomOptions) },
    transport,
    logger: consoleLike(log.child({ from: "colyseus" })),
    gracefullyShutdown: false,
    ...cluster?.colyseus,
  });
  await matchMaker.accept();

  return {
    acceptSockets(http: Server, origins: OriginPolicy, connections: Connections): void {
      transport.onSocket((socket, request) => connections.upgraded(request, socket));
      const isForOurRoom = (request: IncomingMessage) => {
        if (!admitsSocket(request, origins)) return false;
        if (!cluster?.relay(request)) return true;
        connections.upgraded(request, request.socket);
        return false;
      };
      transport.attachToServer(http, { filter: isForOurRoom });
    },
    stop() {
      cluster?.leave();
      return colyseus.gracefullyShutdown(false);
    },
  };
}

function consoleLike(log: Logger) {
  const at =
    (level: "debug" | "info" | "warn" | "error") =>
    (...parts: unknown[]) =>
      log[level](format(...parts));
  return {
    trace: at("debug"),
    debug: at("debug"),
    info: at("info"),
    warn: at("warn"),
    error: at("error"),
  };
}
