// The hosting figures, each from trials of the hosts side by side.
import { setTimeout as delay } from "node:timers/promises";
import { Button } from "../../../shared/movement/buttons.ts";
import { STEP_MS } from "../../../shared/movement/units.ts";
import { FACING_LEFT } from "../../../shared/protocol/motion.ts";
import { quantile, rounded, summary } from "../statistics.ts";
import { MEMBERS } from "./party.ts";
import { STORM_DOOR } from "./recordings.ts";
import { Trial } from "./trial.ts";

export const ROOMS = 100;
/** For the compiler to settle, and for the burst of opening rooms to pass. */
export const WARM_UP_SECONDS = 10;
const CLOSING_SECONDS = 8;
const MAX_LATE_SHARE = 0.01;
const CAPACITY_PRECISION = 0.15;
const MAX_LONG_RUNS = 3;
const MIN_RATE = 0.98;
/** A 50 ms `setInterval` runs a little slow even on an idle machine. */
const MIN_PATCHES_PER_SECOND = 19;
const MAX_BOT_LOAD = 0.9;

const holdsRates = (run) =>
  run.stepRate >= MIN_RATE && run.patchesPerSecond >= MIN_PATCHES_PER_SECOND && run.drops === 0;

/**
 * A baseline that falls short does less work, which flatters it, so that is only reported. Our
 * server falling short, or the bots, would flatter us, and ends the benchmark.
 */
function requireSound(run, name) {
  if ((name === "ours" && !holdsRates(run)) || run.botLoad > MAX_BOT_LOAD) {
    throw new Error(`${name} did not hold its rates, or its bots did not: ${JSON.stringify(run)}`);
  }
  if (!holdsRates(run)) console.error(`${name} fell short of its rates in the next run.`);
  return run;
}

export const summarise = (runs) =>
  Object.fromEntries(
    Object.keys(runs[0]).map((key) => [key, summary(runs.map((run) => run[key]))]),
  );

function loaded(staged, rooms, use) {
  return Trial.run(staged, async (trial) => {
    await trial.fill(rooms);
    await delay(WARM_UP_SECONDS * 1000);
    return use(trial);
  });
}

export const steadyRun = (staged, seconds) =>
  loaded(staged, ROOMS, async (trial) =>
    requireSound(await trial.measure(seconds), staged.host.name),
  );

/** From the frame on which a player turns round to the patch that shows it to a friend. */
export function buttonDelay(staged, seconds) {
  return loaded(staged, ROOMS, async ({ server }) => {
    const delays = [];
    let [left, turnedAtMs] = [false, 0];
    const pair = await staged.host.watch(server.url, staged.games.at(-1), (pose) => {
      if (!turnedAtMs || Boolean(pose & FACING_LEFT) !== left) return;
      delays.push(performance.now() - turnedAtMs);
      turnedAtMs = 0;
    });
    const startMs = performance.now();
    // A prime number of frames apart, so that turns fall on every part of a patch.
    for (let frame = 1; frame * STEP_MS < seconds * 1000; frame++) {
      await delay(startMs + frame * STEP_MS * 1.001 - performance.now());
      const turns = frame > 120 && frame % 13 === 0;
      if (turns) [left, turnedAtMs] = [!left, performance.now()];
      pair.frame(frame > 120 && frame % 13 < 3 ? Button[left ? "left" : "right"] : 0);
    }
    await pair.leave();
    return { p50Ms: quantile(delays, 0.5), p95Ms: quantile(delays, 0.95), turns: delays.length };
  });
}

/**
 * The most players for which under 1% of steps are over 16 ms late. Halving with short runs finds
 * a candidate. They can fall between two full garbage collections, so a long run has to bear it out.
 */
export async function capacity(staged, { shortSeconds, longSeconds, firstRooms, report }) {
  async function ifHeld(rooms, seconds) {
    const run = await loaded(staged, rooms, (trial) => trial.measure(seconds));
    const passed = holdsRates(run) && run.lateShare < MAX_LATE_SHARE;
    report({ rooms, seconds, passed, ...run });
    return passed ? run : undefined;
  }

  let [holds, fails] = [0, Infinity];
  for (let rooms = firstRooms; fails - holds > Math.max(10, holds * CAPACITY_PRECISION); ) {
    if (await ifHeld(rooms, shortSeconds)) holds = rooms;
    else fails = rooms;
    if (holds === staged.takes.length) break;
    const next = fails === Infinity ? holds * 1.4 : (holds + fails) / 2;
    rooms = Math.min(staged.takes.length, Math.round(next));
  }
  for (let rooms = holds, tries = 1; ; tries++) {
    const run = await ifHeld(rooms, longSeconds);
    const players = rooms * MEMBERS.length;
    const figures = Object.entries(run ?? {}).map(([key, value]) => [key, rounded(value)]);
    if (run) return { players, ...Object.fromEntries(figures) };
    if (tries === MAX_LONG_RUNS) return { fewerThan: players };
    rooms = Math.floor(rooms * (1 - CAPACITY_PRECISION));
  }
}

async function passDoors({ parties }, id) {
  for (const [walker] of parties) {
    void walker.ask({ action: { type: "enterDoor", id }, ok: true });
    await delay(800 / ROOMS);
  }
}

/**
 * Step lateness in seconds when every room passes a door, beside seconds when none is sent.
 * One pause decides a second's p99, so it takes many seconds to settle the median.
 */
export async function doorStorm(staged, { servers, stormsEach }) {
  const [quiet, stormy] = [[], []];
  for (let server = 0; server < servers; server++) {
    await loaded(staged, ROOMS, async (trial) => {
      for (let storm = 0; storm < stormsEach; storm++) {
        const id = storm % 2 === 0 ? STORM_DOOR.id : STORM_DOOR.toDoor;
        quiet.push(await trial.measure(1));
        stormy.push(await trial.measure(1, () => passDoors(trial, id)));
        await delay(1000);
      }
    });
  }
  const [calm, storm] = [summarise(quiet), summarise(stormy)];
  const compare = (key) => ({
    quiet: calm[key],
    storm: storm[key],
    ratio: rounded(storm[key].median / calm[key].median),
  });
  return { lateP99Ms: compare("lateP99Ms"), sentP99Ms: compare("sentP99Ms"), doors: storm.doors };
}

/**
 * The live heap minute by minute, while each room's players leave and return twice a minute. A
 * room's share is what is freed when they all close; the rest is mostly code, compiled once.
 */
export function soak(staged, minutes, report) {
  return Trial.run(staged, async (trial) => {
    const heapKb = async () => Math.round((await trial.server.ask("heap")) / 1024);
    const coldKb = await heapKb();
    await trial.fill(ROOMS);
    const byMinuteKb = [];
    for (let turn = 1; turn <= minutes * 2 * ROOMS; turn++) {
      await Promise.all([trial.open(turn % ROOMS), delay(30_000 / ROOMS)]);
      if (turn % (2 * ROOMS) > 0) continue;
      byMinuteKb.push(await heapKb());
      report(byMinuteKb.at(-1));
    }
    for (const { link } of trial.parties.splice(0).flat()) link.socket.close();
    await delay(CLOSING_SECONDS * 1000);
    const emptiedKb = await heapKb();
    return { kbPerRoom: (byMinuteKb.at(-1) - emptiedKb) / ROOMS, coldKb, byMinuteKb, emptiedKb };
  });
}
