import diff from "microdiff";
import { packReplay } from "../../server/daily/packReplay.ts";
import { openFileStore, type SaveDocument, Saves } from "../../server/durable/index.ts";
import type { Command } from "../../server/game/commands.ts";
import { isOver, type Run, timerSteps } from "../../server/game/daily/run.ts";
import { dailyDocument, playbackOf } from "../../server/game/daily/start.ts";
import { Game } from "../../server/game/game.ts";
import { LastMinute, playRecording } from "../../server/game/replay/lastMinute.ts";
import { ascentSave } from "../../server/game/save.ts";
import type { Level } from "../../shared/content/levels/level.ts";
import { stepsIn } from "../../shared/movement/units.ts";
import { STEPS_PER_TICK } from "../../shared/protocol/messages.ts";
import { randomFrom } from "../../shared/random.ts";
import { DistantBot } from "./distantBot.ts";

export interface ReplayPlan {
  seed: string;
  /** An empty folder for the saves. */
  folder: string;
  /** Of play, over as many runs as that takes. */
  seconds: number;
  /** On average, between two reloads. */
  staySeconds: number;
}

const MEMBER_IDS = ["3f9c2a71d04be658", "7b01e5c9a2d4f836", "a48d60f3b7e2195c", "e2c7915b08f6d3a4"];
const LEAVE_CHANCE_PER_TICK = 1 / 1500;
const RETURN_CHANCE_PER_TICK = 1 / 40;
const MOST_TICKS_LOST = 20;

/**
 * Four bots play daily runs over jittery links. They leave and come back, and the game is reloaded
 * from the disk, every other time as after a crash. Each run is then played again from its log, and
 * must equal the real one at every reload. So must each stay's last minute, from its recording.
 */
export class ReplayTrial {
  readonly differences: string[] = [];
  private readonly counts = { runs: 0, reloads: 0, leaves: 0, rooms: 0, bytes: 0, heroSteps: 0 };
  private readonly random;
  private readonly levels = new Map<string, Level>();
  private stepsLeft: number;

  constructor(private readonly plan: ReplayPlan) {
    this.random = randomFrom("replays", plan.seed);
    this.stepsLeft = stepsIn(plan.seconds);
  }

  async run() {
    while (this.stepsLeft > 0) await this.playRun(`${this.plan.seed}-${++this.counts.runs}`);
    const { runs, reloads, leaves, rooms, bytes, heroSteps } = this.counts;
    const minutesOfFour = heroSteps / MEMBER_IDS.length / stepsIn(60);
    return {
      replayDifferences: this.differences.length,
      replayBytesPerMinute: Math.round(bytes / minutesOfFour),
      replayTrial: { runs, reloads, leaves, rooms },
    };
  }

  private async playRun(seed: string): Promise<void> {
    const stored: SaveDocument[] = [];
    this.levels.clear();
    for (let isFirst = true, isDone = false; !isDone; isFirst = false) {
      const store = await openFileStore(this.plan.folder);
      const saves = new Saves({ store, definition: ascentSave });
      if (isFirst)
        await saves.create({ id: `run-${this.counts.runs}`, document: dailyDocument(seed) });
      const save = await saves.open(`run-${this.counts.runs}`);
      const game = new Game(save.live);
      const tick = this.connect(game, seed);
      const stayTicks = this.random.int(1, stepsIn(2 * this.plan.staySeconds) / STEPS_PER_TICK);
      const lastMinute = new LastMinute();
      for (let made = 0; made < stayTicks && !isDone; made++) {
        this.stepsLeft -= STEPS_PER_TICK;
        this.counts.heroSteps += STEPS_PER_TICK * game.world.online.length;
        tick(lastMinute);
        isDone = isOver(game.world.run) || this.stepsLeft <= 0;
      }
      const recording = JSON.parse(JSON.stringify(lastMinute.recording()));
      this.compare("the last minute", withoutLog(game), withoutLog(playRecording(recording)));

      await save.flush();
      if (++this.counts.reloads % 2 === 0) {
        save.abandon();
        for (let lost = this.random.int(0, MOST_TICKS_LOST); lost > 0; lost--) tick(lastMinute);
      }
      await save.close();
      stored.push((await saves.read(save.id)).document);
      await saves.close();
    }
    this.replay(seed, stored);
  }

  /** Gives the function that makes one tick of a game, with all that its players send. */
  private connect(game: Game, seed: string) {
    const bots = new Map<string, DistantBot>();
    return (lastMinute: LastMinute) => {
      const commands = MEMBER_IDS.flatMap((memberId): Command[] => {
        if (!bots.has(memberId) && this.random.chance(RETURN_CHANCE_PER_TICK)) {
          bots.set(
            memberId,
            new DistantBot(game, memberId, `${seed} ${this.stepsLeft}${memberId}`, this.levels),
          );
        } else if (bots.has(memberId) && this.random.chance(LEAVE_CHANCE_PER_TICK)) {
          bots.delete(memberId);
          this.counts.leaves++;
          return [{ type: "leave", memberId }];
        }
        return bots.get(memberId)?.play() ?? [];
      });
      lastMinute.note(game, commands, STEPS_PER_TICK);
      game.tick(commands);
    };
  }

  private replay(seed: string, stored: SaveDocument[]): void {
    const { run, runLog, playSteps } = ascentSave.restore(stored.at(-1) as SaveDocument).world;
    const replay = { seed, log: runLog.text, totalSteps: timerSteps(run as Run, playSteps) };
    this.counts.bytes += packReplay(replay).length;
    this.counts.rooms += run?.rooms ?? 0;

    const playback = playbackOf(replay);
    const ended: Game[] = [];
    for (let { game } = playback, goesOn = true; goesOn; game = playback.game) {
      goesOn = playback.next();
      if (!goesOn || playback.game !== game) ended.push(game);
    }
    for (const [index, document] of stored.entries()) {
      this.compare(`the replay at reload ${index + 1}`, document, ended[index]?.capture() ?? {});
    }
  }

  private compare(what: string, expected: object, actual: object): void {
    for (const { path, ...change } of diff({ ...expected }, { ...actual })) {
      const how = JSON.stringify(change).slice(0, 200);
      this.differences.push(`run ${this.counts.runs}, ${what}: ${path.join(".")} ${how}`);
    }
  }
}

/** A recording's game has logged its own opening too. */
function withoutLog(game: Game): SaveDocument {
  const { world, characters } = game.capture();
  return { world: { ...world, runLog: null }, characters };
}
