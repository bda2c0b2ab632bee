// One server, one load, one measurement.
import { cpSync, rmSync } from "node:fs";
import { setTimeout as delay } from "node:timers/promises";
import { newGameDocument } from "../../../server/game/save.ts";
import { STEPS_PER_SECOND } from "../../../shared/movement/units.ts";
import { MEMBERS } from "./party.ts";
import { Replayer, Tally } from "./replay.ts";
import { WORK_FOLDER } from "./serverProcess.ts";

const JOINING_AT_ONCE = 16;
let folderCount = 0;

/** Saves for up to `rooms` rooms, and one new game after them for watching a button's effect. */
export async function stage(host, recordings, rooms) {
  const settings = { seed: "watch", difficulty: "EASY", labyrinthSeed: "watch", mapSize: 8 };
  const takes = Array.from({ length: rooms }, (_, index) => recordings[index % recordings.length]);
  const documents = [...takes.map(({ document }) => document), newGameDocument(settings)];
  const folder = `${WORK_FOLDER}/saves-${folderCount++}`;
  return { host, takes, folder, games: await host.prepare(folder, documents) };
}

export class Trial {
  readonly tally = new Tally();
  /** The replayers of each room. */
  readonly parties = [];
  private readonly timer = setInterval(() => {
    const nowMs = performance.now();
    for (const party of this.parties) for (const replayer of party) replayer.advance(nowMs);
  }, 1);

  private constructor(
    readonly staged,
    readonly server,
  ) {}

  /** Runs `use` on a fresh server with a fresh copy of the saves. */
  static async run(staged, use) {
    const saves = `${staged.folder}-live`;
    cpSync(staged.folder, saves, { recursive: true });
    const trial = new Trial(staged, await staged.host.start(saves));
    try {
      return await use(trial);
    } finally {
      clearInterval(trial.timer);
      for (const { link } of trial.parties.flat()) link?.socket.terminate();
      await trial.server.stop();
      rmSync(saves, { recursive: true });
    }
  }

  async fill(rooms) {
    let next = this.parties.length;
    const joinEach = async () => {
      while (next < rooms) await this.open(next++);
    };
    await Promise.all(Array.from({ length: JOINING_AT_ONCE }, joinEach));
  }

  /** Starts a room's recording from the beginning, in place of any players it had. */
  async open(index) {
    const { host, takes, games } = this.staged;
    const party = takes[index].tracks.map((track) => new Replayer(track, this.tally));
    for (const { link } of this.parties[index]?.splice(0) ?? []) link.socket.close();
    this.parties[index] = party;
    await host.join(this.server.url, games[index], party);
  }

  async measure(seconds, meanwhile = async () => {}) {
    const [before, botsBefore] = [{ ...this.tally }, process.cpuUsage()];
    await this.server.ask("start");
    await Promise.all([delay(seconds * 1000), meanwhile()]);
    const server = await this.server.ask("finish");
    const bots = process.cpuUsage(botsBefore);
    const rooms = this.parties.length;
    const playerSeconds = rooms * MEMBERS.length * server.seconds;
    const counted = (name) => this.tally[name] - before[name];
    return {
      cpuMsPerPlayerSecond: server.cpuMs / playerSeconds,
      bytesPerSecond: counted("bytes") / playerSeconds,
      patchesPerSecond: counted("patches") / playerSeconds,
      stepRate: server.steps / (rooms * server.seconds * STEPS_PER_SECOND),
      lateShare: server.lateSteps / server.steps,
      ...server.reported,
      serverLoad: server.cpuMs / 1000 / server.seconds,
      botLoad: (bots.user + bots.system) / 1e6 / server.seconds,
      faithfulShare: counted("faithful") / counted("requests"),
      doors: counted("doors"),
      drops: counted("drops"),
    };
  }
}
