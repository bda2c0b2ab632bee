import { uniformBigInt } from "pure-rand/distribution/uniformBigInt";
import { uniformFloat32 } from "pure-rand/distribution/uniformFloat32";
import { uniformInt } from "pure-rand/distribution/uniformInt";
import { xoroshiro128plusFromState } from "pure-rand/generator/xoroshiro128plus";
import type { RandomGenerator } from "pure-rand/types/RandomGenerator";

/** Four signed 32-bit words, not all zero. */
export type RandomState = [number, number, number, number];

/** A stream of random numbers that is the same on every machine. */
export class Random {
  /** Grows whenever the state changes. */
  draws = 0;
  readonly #generator: RandomGenerator;

  constructor(state: RandomState) {
    this.#generator = xoroshiro128plusFromState(state);
  }

  get state(): RandomState {
    return this.#generator.getState() as RandomState;
  }

  /** Both ends are included. */
  int(min: number, max: number): number {
    this.draws++;
    return uniformInt(this.#generator, min, max);
  }

  int64(): bigint {
    this.draws++;
    return uniformBigInt(this.#generator, -(2n ** 63n), 2n ** 63n - 1n);
  }

  /** `probability` is from 0 to 1. */
  chance(probability: number): boolean {
    this.draws++;
    return uniformFloat32(this.#generator) < probability;
  }

  pick<Choice>(choices: readonly Choice[]): Choice {
    return choices[this.int(0, choices.length - 1)] as Choice;
  }

  /** Weights are whole numbers. */
  weighted<Choice extends { weight: number }>(choices: readonly Choice[]): Choice {
    const total = choices.reduce((sum, { weight }) => sum + weight, 0);
    let roll = this.int(1, total);
    return choices.find(({ weight }) => {
      roll -= weight;
      return roll <= 0;
    }) as Choice;
  }

  shuffled<Choice>(choices: readonly Choice[]): Choice[] {
    const left = [...choices];
    return choices.flatMap(() => left.splice(this.int(0, left.length - 1), 1));
  }
}

function hash(text: string, lane: number): number {
  let word = Math.imul(lane + 1, 0x9e3779b9);
  for (let index = 0; index < text.length; index++) {
    word = Math.imul(word ^ text.charCodeAt(index), 0x85ebca6b);
    word ^= word >>> 15;
  }
  return word;
}

/** A stream of its own for each list of names, so that drawing from one never shifts another. */
export function randomFrom(...names: (string | number)[]): Random {
  const text = JSON.stringify(names);
  return new Random([hash(text, 0), hash(text, 1), hash(text, 2), hash(text, 3) | 1]);
}
