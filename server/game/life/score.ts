import { MAX_COUNT, savedInt } from "../savedValues.ts";
import { type Character, characterProgressed, type World } from "../state.ts";
import { characterSection, type System } from "../system.ts";

declare module "../state.ts" {
  interface Character {
    score: number;
  }
}

export const SCORE_FOR = { quest: 500, tortoise: 750, shrine: 100, passage: 300 } as const;
const BOSS_SCORE_FACTOR = 2;

export function addScore(character: Character, points: number, world: World): void {
  character.score = Math.min(MAX_COUNT, character.score + points);
  characterProgressed(character, world);
}

export const score: System = {
  sections: [
    characterSection({
      key: "score",
      phase: "pre-level",
      schema: savedInt(0, MAX_COUNT),
      fresh(character) {
        character.score = 0;
      },
      capture: (character) => character.score,
      restore(character, saved) {
        character.score = saved;
      },
    }),
  ],

  onKill(character, { kind, boss }, world) {
    if (!boss) addScore(character, kind.score, world);
    else
      for (const hero of character.stage.heroes)
        addScore(hero, kind.score * BOSS_SCORE_FACTOR, world);
  },
};
