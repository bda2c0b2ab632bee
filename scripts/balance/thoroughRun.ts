import type { SaveDocument } from "../../server/durable/sections/index.ts";
import { stepsIn } from "../../shared/movement/units.ts";
import { labyrinthArenas } from "./arenas.ts";
import { BagWatch } from "./bagWatch.ts";
import { BotRun, type Fight, newDocument } from "./botRun.ts";

export interface ThoroughRun {
  seconds: number;
  fights: Fight[];
  /** The game as it was when the party first met a boss of each rank. */
  arrivals: Map<number, SaveDocument>;
  /** The game at every half minute. */
  moments: SaveDocument[];
  bagFullShare: number;
}

/** Every quest, side boss and nearby find, and then Zeus. */
export function playThoroughly(seed: string, size: number): ThoroughRun {
  const run = new BotRun(newDocument(seed), size, { seed, style: "thorough" });
  const arrivals = new Map<number, SaveDocument>();
  const moments: SaveDocument[] = [];
  const bags = new BagWatch();
  run.onStep = () => {
    bags.look(run.game.world);
    if (run.steps % stepsIn(30) === 0) moments.push(structuredClone(run.game.capture()));
    for (const { body, stage } of run.game.world.online) {
      const { rank } = stage.level;
      if (body.penned && !arrivals.has(rank))
        arrivals.set(rank, structuredClone(run.game.capture()));
    }
  };
  if (!run.playToWin()) throw new Error(`A thorough party of ${size} did not win.`);
  return {
    seconds: run.seconds,
    fights: run.fights,
    arrivals,
    moments,
    bagFullShare: bags.fullShare,
  };
}

/** The Labyrinth is off the way, so each floor's boss is met with the gear of the same rank. */
export function fightInLabyrinth(seed: string, size: number, { arrivals }: ThoroughRun): Fight[] {
  return [...arrivals].flatMap(([rank, document]) => {
    const run = new BotRun(document, size, { seed, style: "thorough" });
    const { world } = run.game;
    const level = labyrinthArenas(world.labyrinthPlan).find((each) => each.rank === rank);
    if (!level) return [];
    const isWon = () => run.fights.some(({ won }) => won);
    run.onStep = () => {
      for (const { id, stage } of [...world.online]) {
        if (stage.level.id !== level.id) run.game.act(id, { type: "tp", level: level.id });
      }
    };
    run.playUntil(() => world.online.every(({ stage }) => stage.level.id === level.id));
    if (!run.playUntil(isWon, 900))
      throw new Error(`A party of ${size} did not beat ${level.name}.`);
    return run.fights;
  });
}
