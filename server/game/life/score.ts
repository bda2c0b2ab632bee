import { MAX_COUNT } from "../../../shared/fields.ts";
import type { Character } from "../state.ts";
import type { System } from "../system.ts";

export const SCORE_FOR = {
  quest: 500,
  tortoise: 750,
  shrine: 100,
  passage: 300,
  revival: 50,
} as const;
const BOSS_SCORE_FACTOR = 2;

export function addScore(character: Character, points: number): void {
  character.score = Math.min(MAX_COUNT, character.score + points);
}

export const score = {
  onKill(character, { kind, boss }) {
    if (!boss) addScore(character, kind.score);
    else for (const hero of character.stage.heroes) addScore(hero, kind.score * BOSS_SCORE_FACTOR);
  },
} satisfies System;
