import { createHash, randomBytes } from "node:crypto";
import type { SavedRandom } from "./document.ts";

const BYTES_PER_DRAW = 8;
const DRAWS_PER_BLOCK = 8;

/**
 * The hash of a seed and a counter. So its whole state is one number, and a player who has seen
 * earlier draws cannot work out the deck.
 */
export class RandomStream {
  #seed: string;
  #draws = 0;
  #block: Buffer | undefined;

  constructor(seed: string = randomBytes(16).toString("hex")) {
    this.#seed = seed;
  }

  get draws(): number {
    return this.#draws;
  }

  /** From 0 up to but not including 1, as `Math.random` gives. */
  next(): number {
    const place = this.#draws % DRAWS_PER_BLOCK;
    if (place === 0 || !this.#block) {
      const text = `${this.#draws - place} ${this.#seed}`;
      this.#block = createHash("sha512").update(text).digest();
    }
    this.#draws++;
    const at = place * BYTES_PER_DRAW;
    return (
      ((this.#block.readUInt32BE(at) >>> 11) * 2 ** 32 + this.#block.readUInt32BE(at + 4)) / 2 ** 53
    );
  }

  toSaved(): SavedRandom {
    return { seed: this.#seed, draws: this.#draws };
  }

  restore({ seed, draws }: SavedRandom): void {
    this.#seed = seed;
    this.#draws = draws;
    this.#block = undefined;
  }
}
