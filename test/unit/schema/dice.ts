import fc from "fast-check";
import { uniformInt } from "pure-rand/distribution/uniformInt";
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";

export function diceFrom(seed) {
  const generator = xoroshiro128plus(seed);
  const below = (limit) => uniformInt(generator, 0, limit - 1);
  return {
    below,
    oneIn: (times) => below(times) === 0,
    pick: (list) => (list.length > 0 ? list[below(list.length)] : undefined),
  };
}

/** Plays a game for each of many seeds. `SCHEMA_GAMES=500` plays more of them. */
export function forManyGames(games, play) {
  const numRuns = Number(process.env.SCHEMA_GAMES ?? games);
  fc.assert(
    fc.property(fc.noBias(fc.noShrink(fc.nat())), (seed) => void play(diceFrom(seed))),
    { seed: 15, numRuns },
  );
}
