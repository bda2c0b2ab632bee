import { z } from "zod";
import { BUFF_STEPS, BUFFS } from "../../../shared/content/buffs.ts";
import { BUFF_STATS, type BuffStat } from "../../../shared/content/ids.ts";
import { savedSecondsAsSteps, secondsOf } from "../savedValues.ts";
import { characterSection } from "../saving/sections.ts";
import type { Buff, Character, World } from "../state.ts";
import { percentOf, refreshStats } from "../stats.ts";
import type { System } from "../system.ts";

/** How far a buff moves its stat the good way. Resistance is better the lower it is. */
const strengthOf = (stat: BuffStat, percent: number) =>
  BUFFS[stat].percent[0] < 100 ? 100 - percent : percent - 100;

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
  refreshStats(character, world);
  return true;
}

export const buffs = {
  sections: [
    characterSection({
      key: "buffs",
      progress: [(character) => character.buffs],
      volatile: true,
      schema: z.array(
        z.object({
          stat: z.enum(BUFF_STATS),
          magnitude: z.number().positive(),
          remainingSeconds: savedSecondsAsSteps(BUFF_STEPS),
        }),
      ),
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
      const { scales } = BUFFS[stat];
      stats[scales] = percentOf(stats[scales], percent);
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
} satisfies System;

function endBuff(character: Character, ended: Buff, world: World): void {
  character.buffs = character.buffs.filter((buff) => buff !== ended);
  refreshStats(character, world);
}
