import type { Server } from "node:http";
import type { AddressInfo } from "node:net";
import { matchMaker } from "@colyseus/core";
import pino, { type Logger } from "pino";
import { Games } from "../access/games.ts";
import { openSaves } from "../access/openSaves.ts";
import { requireOwnSaves } from "../access/otherGames.ts";
import { Players } from "../access/players.ts";
import { newToken } from "../access/secrets.ts";
import { Visitors } from "../access/visitors.ts";
import { clusterSettingsOf } from "../cluster/settings.ts";
import { DailyRuns } from "../daily/dailyRuns.ts";
import { type Addresses, addressesOf } from "../http/addresses.ts";
import { createApp } from "../http/app.ts";
import { Connections, connectionLimitsOf } from "../http/connections.ts";
import { announceServer, withdrawServer } from "../http/control.ts";
import { listen } from "../http/listen.ts";
import { DEFAULT_OPTIONS, type ServerOptions } from "../http/options.ts";
import { OriginPolicy } from "../http/origins.ts";
import { Admission, loadMeter } from "../load/admission.ts";
import { Shares } from "../load/shares.ts";
import { startRooms } from "./startRooms.ts";

export type StartOptions = Partial<ServerOptions> & { log?: Logger; visitorSweepMs?: number };

export interface RunningServer {
  /** Where this computer reaches it. */
  url: string;
  addresses: Addresses;
  /** The most that `stop` spends on passing games to other nodes, before it saves the rest. */
  handOverMs: number;
  /** Saves every game, then frees the port and the saves. Rejects if a game was not saved. */
  stop(): Promise<void>;
}

/** The page, the API and the game's socket on one port. Colyseus allows one in a process. */
export async function startServer({
  log = pino({ level: "warn" }),
  visitorSweepMs,
  ...given
}: StartOptions = {}): Promise<RunningServer> {
  const options = { ...DEFAULT_OPTIONS, ...given };
  const clusterSettings = clusterSettingsOf(options);
  // A host who allows an address more requests expects more players behind it.
  const addressScale = Math.max(1, options.requestsPerMinute / DEFAULT_OPTIONS.requestsPerMinute);
  const connectionLimits = connectionLimitsOf(addressScale, options.trustProxy > 0);
  const metrics = options.adminToken
    ? new (await import("../http/metrics.ts")).Metrics()
    : undefined;
  const saves = await openSaves(options, {
    logger: log,
    onCommit: metrics?.onCommit,
    onFailure: metrics?.onSaveFailure,
  });
  await requireOwnSaves(saves).catch(async (error) => {
    await saves.close();
    throw error;
  });
  const games = new Games(saves, options.maxRooms, new Shares(addressScale));
  const access = {
    games,
    players: new Players(games, options.slots, clusterSettings !== undefined),
  };
  const dailyRuns = new DailyRuns(access);
  const measureLoad = loadMeter();
  const admission = new Admission(
    { maxLoad: options.maxLoad / 100, maxRooms: options.maxRooms },
    () => ({ load: measureLoad(), players: matchMaker.stats.local.ccu, rooms: games.rooms.size }),
  );
  metrics?.watch(games, admission);

  const cluster =
    clusterSettings &&
    (await import("../cluster/clusterNode.ts")
      .then(({ ClusterNode }) => ClusterNode.connect(clusterSettings, { games, admission, log }))
      .catch(async (error) => {
        await saves.close();
        throw error;
      }));
  if (cluster) metrics?.watchRelays(cluster.relays);
  const rooms = await startRooms(games, {
    debug: options.debug,
    savesFolder: options.saves,
    onRunOver: dailyRuns.settleSoon,
    cluster,
    log,
    onTick: metrics?.onTick,
  });
  let http: Server;
  try {
    http = await listen(options.port, options.host);
  } catch (error) {
    await rooms.stop();
    await saves.close();
    throw error;
  }

  const { address, port } = http.address() as AddressInfo;
  const addresses = addressesOf(address, port, options.publicUrl);
  const origins = new OriginPolicy(
    addresses,
    options.trustProxy > 0,
    cluster?.directory.publicHosts,
  );
  const visitors = new Visitors(access, visitorSweepMs);
  const controlToken = newToken();
  http.on(
    "request",
    createApp(options, {
      access,
      admission,
      visitors,
      dailyRuns,
      cluster,
      addresses,
      origins,
      controlToken,
      metrics,
      log,
    }),
  );
  http.on("error", (error) => log.error({ err: error }, "could not accept a connection"));
  rooms.acceptSockets(http, origins, new Connections(http, connectionLimits));
  await cluster?.join({ address, port });

  const holdsFolder = options.database === undefined;
  if (holdsFolder) {
    await announceServer(options.saves, { url: addresses.own, token: controlToken }).catch(
      (error) =>
        log.warn({ err: error }, "`ascent saves` cannot make changes while this server runs"),
    );
  }
  log.info({ url: addresses.own }, "listening");

  const stop = async () => {
    admission.drain();
    admission.close();
    visitors.close();
    const stopListening = () => void http.close();
    await (cluster ? cluster.handOver(stopListening) : stopListening());
    const { failed } = await games.rooms.shutdown();
    // Said now: a disk that hangs can keep the rest from ever ending.
    if (failed.length > 0) log.error({ saveIds: failed }, "the last progress was not saved");
    await rooms.stop();
    http.closeAllConnections();
    if (holdsFolder) await withdrawServer(options.saves).catch(() => {});
    await saves.close();
    if (failed.length > 0) {
      throw new Error(`The last progress of these games was not saved: ${failed.join(", ")}.`);
    }
  };
  return { url: addresses.own, addresses, handOverMs: cluster?.handOverMs ?? 0, stop };
}
