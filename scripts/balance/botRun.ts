import { Brain, type Personality } from "../../client/bot/index.ts";
import type { SaveDocument } from "../../server/durable/sections/index.ts";
import { isArenaSealed } from "../../server/game/creatures/arenas.ts";
import { ascentSave, newGameDocument } from "../../server/game/save.ts";
import { type Difficulty, MAP_SIZES } from "../../shared/content/ids.ts";
import { STEPS_PER_SECOND, stepsIn } from "../../shared/movement/units.ts";
import type { Action } from "../../shared/protocol/actions.ts";
import { LocalGame } from "../playthrough/localGame.ts";
import { LocalSenses } from "../playthrough/localSenses.ts";

const LONGEST_RUN_SECONDS = 3600;

export const secondsIn = (steps: number): number =>
  Math.round(steps / (STEPS_PER_SECOND / 10)) / 10;

export const newDocument = (seed: string, difficulty: Difficulty = "NORMAL"): SaveDocument =>
  newGameDocument({ seed, difficulty, labyrinthSeed: seed, mapSize: MAP_SIZES.usual });

export interface Fight {
  bossId: string;
  /** From the arena's sealing to the boss's death or the wipe. */
  seconds: number;
  won: boolean;
}

/** A party of bots in a game in this process. */
export class BotRun {
  readonly game: LocalGame;
  readonly memberIds: string[];
  readonly fights: Fight[] = [];
  steps = 0;
  onStep: (() => void) | undefined;
  private readonly bots: { id: string; senses: LocalSenses; brain: Brain }[];
  private readonly startSteps = new Map<string, number>();

  constructor(document: SaveDocument, size: number, { seed, style }: Personality) {
    this.game = new LocalGame(ascentSave.restore(structuredClone(document)), { debug: true });
    this.memberIds = Array.from({ length: size }, (_, index) => `bot-${index + 1}`);
    this.bots = this.memberIds.map((id) => {
      this.game.join(id);
      const senses = new LocalSenses(this.game, id);
      const hands = { act: (action: Action) => void this.game.act(id, action), save() {} };
      return { id, senses, brain: new Brain(senses, hands, { seed: `${seed} ${id}`, style }) };
    });
  }

  get seconds(): number {
    return secondsIn(this.steps);
  }

  step(): void {
    const { game, bots } = this;
    for (const { id, brain } of bots) game.hold(id, brain.buttons());
    game.step();
    this.steps++;
    for (const { senses } of bots) senses.observe(game, this.steps);
    this.timeFights();
    this.onStep?.();
  }

  /** Returns whether it came to that in time. */
  playUntil(isDone: () => boolean, limitSeconds = LONGEST_RUN_SECONDS): boolean {
    const lastStep = this.steps + stepsIn(limitSeconds);
    while (!isDone() && this.steps < lastStep) this.step();
    return isDone();
  }

  playToWin(): boolean {
    return this.playUntil(() => this.game.world.completed);
  }

  private timeFights(): void {
    const { occupied } = this.game.world;
    for (const stage of occupied) {
      const bossId = stage.level.enemies.find(({ boss }) => boss)?.id;
      if (!bossId) continue;
      const startStep = this.startSteps.get(bossId);
      if (isArenaSealed(stage)) this.startSteps.set(bossId, startStep ?? this.steps);
      else if (startStep !== undefined) {
        this.startSteps.delete(bossId);
        this.fights.push({ bossId, seconds: secondsIn(this.steps - startStep), won: !stage.boss });
      }
    }
  }
}
