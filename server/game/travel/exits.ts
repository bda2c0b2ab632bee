import { BOSSES, bossesOwedFor, sideBossesInWords } from "../../../shared/content/climb.ts";
import { LEVELS } from "../../../shared/content/levels/index.ts";
import type { Character, World } from "../state.ts";

export const bossesDefeated = (world: World): string[] =>
  BOSSES.map(({ spawn }) => spawn.id).filter((id) => world.killedEnemyIds.has(id));

/**
 * Every visited level has a loot seed, in old and imported saves too. So a party that passed an exit
 * when it asked for nothing is never shut out by it.
 */
export const reachedRank = ({ lootSeeds }: World): number =>
  Math.max(1, ...LEVELS.filter(({ id }) => lootSeeds.has(id)).map(({ rank }) => rank));

/** Why a hero may not go to a level, by a door or by any other means. */
export function whyNotTravel(character: Character, levelId: string, world: World) {
  if (character.body.penned) return "The arena is sealed until the boss falls.";
  const owed = bossesOwedFor(levelId, {
    difficulty: world.difficulty,
    bossesDefeated: bossesDefeated(world),
    reachedRank: reachedRank(world),
  });
  return owed > 0
    ? `The way on opens when you have defeated ${sideBossesInWords(owed)}.`
    : undefined;
}
