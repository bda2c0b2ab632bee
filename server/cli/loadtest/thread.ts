import { once, setMaxListeners } from "node:events";
import { monitorEventLoopDelay } from "node:perf_hooks";
import { setTimeout as delay } from "node:timers/promises";
import { type MessagePort, parentPort, workerData } from "node:worker_threads";
import { type BotParty, Crowd, formParty, studyLevels } from "../../../client/bot/index.ts";
import { emptyTally, type Tally } from "./tally.ts";
import { WatchedBot } from "./watchedBot.ts";

export interface Assignment {
  url: string;
  seed: number;
  parties: { firstBot: number; size: number; arrivalMs: number }[];
}

export type ThreadMessage = Tally | "arrived";

const REPORT_MS = 1000;
const PING_EVERY_REPORTS = 4;
const SAVE_EVERY_SECONDS = 15;
const JOIN_DEADLINE_MS = 20_000;
const ARRIVALS_AT_ONCE = 24;
const DELETES_AT_ONCE = 16;

const { url, seed, parties } = workerData as Assignment;
const main = parentPort as MessagePort;
const tally = emptyTally();
const crowd = new Crowd();
const bots: WatchedBot[] = [];
const games: BotParty[] = [];
const lag = monitorEventLoopDelay();
const stopping = new AbortController();
setMaxListeners(0, stopping.signal);
let reports = 0;

const pause = (ms: number) => delay(ms, undefined, { signal: stopping.signal }).catch(() => {});
const note = (doing: string) => (error: Error) => tally.errors.push(`${doing}: ${error.message}`);

async function arrive({ firstBot, size, arrivalMs }: Assignment["parties"][number]) {
  await pause(Math.max(0, startedAtMs + arrivalMs - performance.now()));
  if (stopping.signal.aborted) return;
  const joins: Promise<void>[] = [];
  const { gameId, players } = await formParty(url, "Load test", size, (it) => games.push(it));
  for (const [index, api] of players.entries()) {
    const number = firstBot + index;
    // A mix of styles spreads a party over several levels, as happens in real play.
    const style = number % 2 === 0 ? "hasty" : "thorough";
    const personality = { seed: `${seed} ${number}`, saveEverySeconds: SAVE_EVERY_SECONDS };
    const bot = new WatchedBot(api, gameId, { ...personality, style }, tally);
    bots.push(bot);
    crowd.add(bot.session, bot.buttons);
    joins.push(bot.arrival);
  }
  const isSeated = await Promise.race([Promise.all(joins), pause(JOIN_DEADLINE_MS)]);
  if (isSeated || stopping.signal.aborted) return;
  parties.length = 0;
  throw new Error(`Joining took over ${JOIN_DEADLINE_MS / 1000} s, so no more bots were added.`);
}

/** Several of these share the work, so a struggling server slows the ramp instead of drowning. */
async function usher(): Promise<void> {
  for (let party = parties.shift(); party; party = parties.shift()) {
    await arrive(party).catch(note("Starting a game"));
  }
}

function report(): void {
  tally.timings.botLagMs.push(lag.percentile(99) / 1e6);
  lag.reset();
  main.postMessage(tally satisfies ThreadMessage);
  Object.assign(tally, emptyTally());
}

function pingSome(): void {
  reports++;
  bots.forEach((bot, index) => {
    if ((index + reports) % PING_EVERY_REPORTS > 0) return;
    // Spread over the second, so that the pings do not queue behind each other.
    setTimeout(() => bot.ping(), (index / bots.length) * REPORT_MS).unref();
  });
}

studyLevels();
lag.enable();
const timers = [setInterval(report, REPORT_MS), setInterval(pingSome, REPORT_MS)];
const stopped = once(main, "message").then(() => stopping.abort());
const startedAtMs = performance.now();
await Promise.all(Array.from({ length: ARRIVALS_AT_ONCE }, usher));
main.postMessage("arrived" satisfies ThreadMessage);
await stopped;

for (const { session } of bots) {
  if (session.status === "connecting" || session.status === "reconnecting") {
    tally.errors.push("A bot was not connected at the end.");
  }
}
await crowd.disperse();
while (games.length > 0) {
  const batch = games.splice(0, DELETES_AT_ONCE);
  await Promise.all(
    batch.map(({ owner, gameId }) => owner.deleteGame(gameId).catch(note("Deleting a game"))),
  );
}
timers.forEach(clearInterval);
report();
// Ends this thread only. Idle HTTP connections would keep it for seconds.
process.exit();
