import { BotRun, newDocument } from "./botRun.ts";
import { joinSeconds, secondsToReach } from "./catchUp.ts";
import { Camper } from "./safeSpots.ts";
import { fightInLabyrinth, playThoroughly, type ThoroughRun } from "./thoroughRun.ts";

const PARTY_SIZES = [1, 4];
const RUSH_ATTEMPTS = 4;

/** One seed's measures. Those that need the same run share it. */
export class Survey {
  private readonly runs = new Map<number, ThoroughRun>();

  constructor(
    readonly seed: string,
    /** Is told what lies behind each figure. */
    readonly explain: (line: string) => void,
  ) {}

  thoroughRun(size: number): ThoroughRun {
    const run = this.runs.get(size) ?? playThoroughly(this.seed, size);
    this.runs.set(size, run);
    return run;
  }
}

function safeSpots({ seed, explain }: Survey): number {
  const camper = new Camper(seed);
  return camper.arenas.reduce((count, level) => {
    const { spots, tried } = camper.safeSpotsIn(level);
    explain(`${level.id}: ${tried} places tried, ${spots.length} safe ${spots.join("; ")}`);
    return count + spots.length;
  }, 0);
}

function rushSeconds({ seed, explain }: Survey): number {
  const times = Array.from({ length: RUSH_ATTEMPTS }, (_, attempt) => {
    const run = new BotRun(newDocument(seed), 1, { seed: `${seed} ${attempt}`, style: "rushing" });
    const won = run.playToWin();
    const fights = run.fights.map((fight) => `${fight.seconds}${fight.won ? "" : " (lost)"}`);
    explain(
      `A rush ${won ? "won" : "gave up"} after ${run.seconds} s. Fights: ${fights.join(", ")}`,
    );
    return won ? run.seconds : Infinity;
  });
  if (Math.min(...times) === Infinity) throw new Error("No rushing bot won.");
  return Math.min(...times);
}

function bossSeconds(survey: Survey): { min: number; max: number } {
  const times = PARTY_SIZES.flatMap((size) => {
    const run = survey.thoroughRun(size);
    const fights = [...run.fights, ...fightInLabyrinth(survey.seed, size, run)];
    for (const { bossId, seconds, won } of fights) {
      survey.explain(`${bossId}, party of ${size}: ${won ? "won" : "lost"} in ${seconds} s`);
    }
    return fights.filter(({ won }) => won).map(({ seconds }) => seconds);
  });
  return { min: Math.min(...times), max: Math.max(...times) };
}

function partyTimeShare(survey: Survey): number {
  const [alone, four] = [survey.thoroughRun(1).seconds, survey.thoroughRun(4).seconds];
  survey.explain(`A thorough run took ${alone} s alone and ${four} s as four.`);
  return Math.round((100 * four) / alone) / 100;
}

function bagFullShare(survey: Survey): number {
  const shares = PARTY_SIZES.map(
    (size) => Math.round(100 * survey.thoroughRun(size).bagFullShare) / 100,
  );
  survey.explain(`Bags were full for ${shares.join(" and ")} of the time, alone and as four.`);
  return Math.max(...shares);
}

/** The worst over a whole run, boss fights included. */
async function catchUpSeconds(survey: Survey): Promise<number> {
  const joining = await joinSeconds();
  const times = survey.thoroughRun(1).moments.map((moment) => secondsToReach(moment, survey.seed));
  survey.explain(
    `Joining took ${joining.toFixed(2)} s, and reaching the party ${times.join(", ")} s.`,
  );
  return Math.round(10 * (joining + Math.max(...times))) / 10;
}

export const MEASURES = {
  safeSpots,
  rushSeconds,
  bossSeconds,
  partyTimeShare,
  bagFullShare,
  catchUpSeconds,
};
