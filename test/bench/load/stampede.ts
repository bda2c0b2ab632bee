// The server is killed under a thousand players, who all come back as the page would.
import { setTimeout as delay } from "node:timers/promises";
import { Protocol } from "@colyseus/core";
import { retryDelayMs } from "../../../client/net/retry.ts";
import { DEFAULT_OPTIONS } from "../../../server/http/options.ts";
import { bareColyseus } from "../hosting/clients/bareColyseus.ts";
import { ours } from "../hosting/clients/ours.ts";
import { askForSeat } from "../hosting/clients/takeSeat.ts";
import { Tally } from "../hosting/replay.ts";
import { stage, Trial } from "../hosting/trial.ts";
import { quantile } from "../statistics.ts";

const PARTIES = 250;
const PLAY_SECONDS = 8;
const MOST_TRIES = 100;

/** Resolves at the player's first tick. */
async function comeBack(url, gameId, secret, seen) {
  for (let failures = 0; failures < MOST_TRIES; failures++) {
    await delay(retryDelayMs(failures));
    try {
      const seat = await askForSeat(url, gameId, secret, {
        isRejoin: true,
        onConnect: seen.listening,
      });
      const options = { patchCode: Protocol.ROOM_DATA_BYTES, knowsSchema: true, onMessage() {} };
      const { socket } = await bareColyseus(url, seat, new Tally(), options);
      return { socket, atMs: performance.now() };
    } catch (error) {
      if (error.code !== "ECONNREFUSED") seen.failed++;
    }
  }
  throw new Error("A player never got back in.");
}

async function killOnce(trial) {
  await trial.fill(PARTIES);
  await delay(PLAY_SECONDS * 1000);
  // The recordings end here.
  trial.parties.length = 0;
  const killedAtMs = performance.now();
  await trial.server.kill();

  let listeningAtMs = 0;
  const listening = () => {
    listeningAtMs ||= performance.now();
  };
  const seen = { failed: 0, listening };
  const returning = trial.staged.games
    .slice(0, PARTIES)
    .flatMap(({ id, members }) =>
      members.map(({ secret }) => comeBack(trial.server.url, id, secret, seen)),
    );
  await trial.server.startAgain("--max-load", `${DEFAULT_OPTIONS.maxLoad}`).then(listening);
  await trial.server.ask("start");
  const back = await Promise.all(returning);
  const { cpuMs } = await trial.server.ask("finish");
  for (const { socket } of back) socket.terminate();
  const backMs = back.map(({ atMs }) => Math.round(atMs - listeningAtMs));
  return {
    players: back.length,
    lastBackMs: Math.max(...backMs),
    medianBackMs: quantile(backMs, 0.5),
    killToListeningMs: Math.round(listeningAtMs - killedAtMs),
    serverCpuMs: Math.round(cpuMs),
    failedTries: seen.failed,
  };
}

export const measureStampede = async (recordings) =>
  Trial.run(await stage(ours, recordings, PARTIES), killOnce);
