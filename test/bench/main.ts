// `npm run bench`. docs/performance.md describes the method.
import { rmSync, writeFileSync } from "node:fs";
import { availableParallelism, cpus } from "node:os";
import { inspect } from "node:util";
import { Command, Option } from "commander";
import { measureActions } from "./actions/measure.ts";
import { chart } from "./chart.ts";
import { careful, socketio, stock } from "./hosting/clients/baselines.ts";
import { ours } from "./hosting/clients/ours.ts";
import {
  buttonDelay,
  capacity,
  doorStorm,
  ROOMS,
  soak,
  steadyRun,
  summarise,
} from "./hosting/measures.ts";
import { changesPerSecond, record } from "./hosting/recordings.ts";
import { holdsOnSlowDisks, savingShare } from "./hosting/savingCosts.ts";
import { buildServers, pinBots, WORK_FOLDER } from "./hosting/serverProcess.ts";
import { stage } from "./hosting/trial.ts";
import { measureGreed } from "./load/greed.ts";
import { measureOverload } from "./load/overload.ts";
import { measureStampede } from "./load/stampede.ts";
import { measurePostgres } from "./postgres/measure.ts";
import { measureCommits } from "./saving/commits.ts";
import { measureManySaves } from "./saving/manySaves.ts";
import { measureRebuild } from "./saving/rebuild.ts";
import { measureRestart } from "./saving/restart.ts";
import { rounded, summary } from "./statistics.ts";

const REPEATS = { quick: 3, full: 7 };
const CAPACITY_ROOMS = { ours: [250, 700], stock: [70, 200] };
const CAPACITY_SECONDS = { shortSeconds: 12, longSeconds: 240 };

const report = (...values) =>
  console.error(
    ...values.map((value) =>
      typeof value === "string"
        ? value
        : JSON.stringify(value, (_, each) => (typeof each === "number" ? rounded(each) : each)),
    ),
  );

const takes = {};
function recordingsOf(arrangement) {
  takes[arrangement] ??= record({ count: 20, seconds: 70, arrangement });
  return takes[arrangement];
}
const staged = (host, arrangement = "party") => stage(host, recordingsOf(arrangement), ROOMS);

/** The hosts take turns, so that a slow minute on the machine falls on all of them. */
async function interleaved(hosts, arrangement, repeats, run) {
  const stages = [];
  for (const host of hosts) stages.push({ ...(await staged(host, arrangement)), runs: [] });
  for (let repeat = 0; repeat < repeats; repeat++) {
    for (const each of stages) {
      each.runs.push(await run(each));
      report(each.host.name, each.runs.at(-1));
    }
  }
  return Object.fromEntries(stages.map(({ host, runs }) => [host.name, runs]));
}

const summariseEach = (runsByHost) =>
  Object.fromEntries(Object.entries(runsByHost).map(([host, runs]) => [host, summarise(runs)]));

/** Each run against ours from the same minute, since the machine's speed drifts between repeats. */
const timesOurs = (runsByHost, host, key) =>
  summary(runsByHost[host].map((run, repeat) => run[key] / runsByHost.ours[repeat][key]));

/** Those that use both cores come first: the hosting parts pin this process to one. */
const SAVING_PARTS = {
  commits: ({ quick }) =>
    measureCommits({ repeats: REPEATS[quick ? "quick" : "full"], seconds: quick ? 1.5 : 3 }),
  restart: async () => ({ restart: await measureRestart({ repeats: 3 }) }),
  rebuild: async () => ({ rebuild: await measureRebuild({ repeats: 5 }) }),
  "many-saves": async () => ({ manySaves: await measureManySaves({ repeats: 5 }) }),
  postgres: async () => ({ postgres: await measurePostgres({ report }) }),
};

const HOSTING_PARTS = {
  async cpu({ quick }) {
    const run = (each) => steadyRun(each, quick ? 8 : 20);
    const repeats = REPEATS[quick ? "quick" : "full"];
    const runs = await interleaved([stock, ours, careful, socketio], "party", repeats, run);
    const ratios = ["stock", "careful", "socketio"].map((host) => [
      host,
      timesOurs(runs, host, "cpuMsPerPlayerSecond"),
    ]);
    return {
      cpuRatio: Object.fromEntries(ratios.map(([host, { median }]) => [host, median])),
      cpuRatioSpread: Object.fromEntries(ratios),
      bytesRatio: timesOurs(runs, "stock", "bytesPerSecond").median,
      buttonChangesPerSecond: rounded(changesPerSecond(recordingsOf("party"))),
      hosting: summariseEach({ ours: runs.ours, ...runs }),
    };
  },
  actions: ({ quick }) => measureActions({ repeats: quick ? 2 : 5, seconds: quick ? 5 : 10 }),
  "saving-share": async () => ({ savingShare: await savingShare(recordingsOf("party"), 9) }),
  holds: async () => ({ holds: await holdsOnSlowDisks(recordingsOf("party")) }),
  async scattered() {
    const runs = await interleaved([ours, stock], "scattered", 1, (each) => steadyRun(each, 20));
    const scatteredBytesRatio = timesOurs(runs, "stock", "bytesPerSecond").median;
    return { scatteredBytesRatio, scattered: summariseEach(runs) };
  },
  delay: async () => ({
    buttonDelay: summariseEach(
      await interleaved([ours, stock], "party", 1, (each) => buttonDelay(each, 35)),
    ),
  }),
  doors: async () => ({
    doorStorm: await doorStorm(await staged(ours, "doors"), { servers: 4, stormsEach: 12 }),
  }),
  async capacity() {
    const found = {};
    const seconds = CAPACITY_SECONDS.longSeconds + 30;
    const recordings = record({ count: 20, seconds, arrangement: "party" });
    for (const host of [ours, stock]) {
      const [firstRooms, mostRooms] = CAPACITY_ROOMS[host.name];
      const settings = { ...CAPACITY_SECONDS, firstRooms, report: (run) => report(host.name, run) };
      found[host.name] = await capacity(await stage(host, recordings, mostRooms), settings);
    }
    // A baseline that held in no long run is credited with the last load that it failed.
    const stockPlayers = found.stock.players ?? found.stock.fewerThan;
    return { capacityRatio: rounded((found.ours.players ?? 0) / stockPlayers), capacity: found };
  },
  overload: async () => ({ overload: await measureOverload(recordingsOf("party")) }),
  stampede: async () => ({ stampede: await measureStampede(recordingsOf("party")) }),
  greed: async () => ({ greed: await measureGreed(report) }),
  soak: async () => ({
    soak: await soak(await staged(ours), 10, (kb) => report("heap KB", kb)),
  }),
};

const PARTS = Object.keys({ ...SAVING_PARTS, ...HOSTING_PARTS });
const options = new Command("npm run bench --")
  .description(
    "Measures Ascent beside Colyseus, socket.io, SQLite and Durable Objects. Needs Linux and two idle cores.",
  )
  .option("--quick", "only the headline ratios, in under ten minutes")
  .addOption(new Option("--only <parts...>", "only these parts").choices(PARTS))
  .option("--chart <file>", "draw the cpu part as SVG")
  .option("--json", "print one JSON value")
  .parse()
  .opts();
if (availableParallelism() < 2) throw new Error("The server and the bots need a core each.");

const wanted = options.only ?? (options.quick ? ["commits", "cpu", "actions"] : PARTS);
const figures = { machine: `${cpus()[0].model}, Node ${process.versions.node}` };
for (const parts of [SAVING_PARTS, HOSTING_PARTS]) {
  const names = Object.keys(parts).filter((name) => wanted.includes(name));
  if (parts === HOSTING_PARTS && names.length > 0) {
    await buildServers();
    pinBots();
  }
  for (const name of names) {
    report(`Measuring: ${name}`);
    const measured = await parts[name](options);
    // At once, so that a failure in a later part does not cost this one.
    report(measured);
    Object.assign(figures, measured);
  }
}
rmSync(WORK_FOLDER, { recursive: true, force: true });

if (options.chart && figures.hosting) {
  const medians = (key) =>
    Object.fromEntries(
      Object.entries(figures.hosting).map(([host, run]) => [host, run[key].median]),
    );
  const panels = [
    ["Server CPU, ms per player-second", medians("cpuMsPerPlayerSecond")],
    ["Bytes down per client per second", medians("bytesPerSecond")],
  ];
  writeFileSync(options.chart, chart(panels));
}
console.log(
  options.json ? JSON.stringify(figures) : inspect(figures, { depth: 4, breakLength: 110 }),
);
