import { z } from "zod";
import { BUFF_STATS, type BuffStat } from "../../../shared/content/ids.ts";
import { BUFF_STEPS, BUFFS } from "../../../shared/content/items.ts";
import { savedSecondsAsSteps, secondsOf } from "../savedValues.ts";
import type { Character, World } from "../state.ts";
import { effectsChanged, percentOf, refreshStats, type Stats } from "../stats.ts";
import { characterSection, type System } from "../system.ts";

interface Buff {
  readonly stat: BuffStat;
  readonly percent: number;
  remainingSteps: number;
}

declare module "../state.ts" {
  interface Character {
    /** At most one for each stat. */
    buffs: Buff[];
  }
}

const SCALES: Record<BuffStat, keyof Stats> = {
  DAMAGE: "damagePercent",
  SPEED: "speedPercent",
  RESISTANCE: "damageTakenPercent",
};

/** How far a buff moves its stat the good way. Resistance is better the lower it is. */
const strengthOf = (stat: BuffStat, percent: number) =>
  stat === "RESISTANCE" ? 100 - percent : percent - 100;

function addBuff(character: Character, buff: Buff): boolean {
  const { stat, percent } = buff;
  const running = character.buffs.find((other) => other.stat === stat);
  if (strengthOf(stat, percent) < (running ? strengthOf(stat, running.percent) : 1)) return false;
  character.buffs = [...character.buffs.filter((other) => other !== running), buff];
  return true;
}

/** An equal or stronger potion replaces the running one. Returns false for a weaker. */
export function startBuff(character: Character, stat: BuffStat, percent: number, world: World) {
  if (!addBuff(character, { stat, percent, remainingSteps: BUFF_STEPS })) return false;
  effectsChanged(character, world);
  return true;
}

export const buffs: System = {
  sections: [
    characterSection({
      key: "buffs",
      phase: "post-player",
      after: ["shieldHits"],
      schema: z.array(
        z.object({
          stat: z.enum(BUFF_STATS),
          magnitude: z.number().positive(),
          remainingSeconds: savedSecondsAsSteps(BUFF_STEPS),
        }),
      ),
      fresh(character) {
        character.buffs = [];
      },
      capture: (character) =>
        character.buffs.map(({ stat, percent, remainingSteps }) => ({
          stat,
          magnitude: percent / 100,
          remainingSeconds: secondsOf(remainingSteps),
        })),
      restore(character, saved, world, note) {
        for (const { stat, magnitude, remainingSeconds: remainingSteps } of saved) {
          let percent = Math.round(magnitude * 100);
          const [, , strongest] = BUFFS[stat].percent;
          if (strengthOf(stat, percent) > strengthOf(stat, strongest)) {
            note(`buffs: the magnitude of ${stat} was ${magnitude}, changed to ${strongest / 100}`);
            percent = strongest;
          }
          if (remainingSteps === 0 || !addBuff(character, { stat, percent, remainingSteps })) {
            note(`buffs: ${stat} would have done nothing, and was skipped`);
          }
        }
        refreshStats(character, world);
      },
    }),
  ],

  modifyStats(stats, character) {
    for (const { stat, percent } of character.buffs) {
      stats[SCALES[stat]] = percentOf(stats[SCALES[stat]], percent);
    }
  },

  stepCharacter(character, world) {
    for (const buff of character.buffs) {
      if (--buff.remainingSteps === 0) endBuff(character, buff, world);
    }
  },

  onDeath(character) {
    character.buffs = [];
  },
};

function endBuff(character: Character, ended: Buff, world: World): void {
  character.buffs = character.buffs.filter((buff) => buff !== ended);
  effectsChanged(character, world);
}
