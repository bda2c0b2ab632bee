export const TORTOISE_TOTAL = { min: 3, max: 12 } as const;
export const ZEUS_TORTOISE = "zeus_tortoise";
/** Every game has these. The plan places the rest. */
export const FIXED_TORTOISES: readonly string[] = ["level1_a", "level2_a", ZEUS_TORTOISE];

const MAIN_LEVEL_WEIGHTS: Readonly<Record<string, number>> = { level1: 10, level2: 6, level3: 3 };
const SIDE_ROOM_WEIGHT = 35;

/** How likely the plan is to use each of a level's tortoise spots. */
export const tortoiseWeightOf = (levelId: string): number =>
  MAIN_LEVEL_WEIGHTS[levelId] ?? SIDE_ROOM_WEIGHT;

/** `number` counts a level's planned tortoises from 1. */
export const plannedTortoiseId = (levelId: string, number: number): string =>
  `rnd_${levelId.replaceAll("-", "_")}_${number}`;
