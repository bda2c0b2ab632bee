import {
  floorLayout,
  LABYRINTH_FLOORS,
  labyrinthRoomId,
} from "../../shared/content/labyrinth/index.ts";
import { findLevel, LEVELS } from "../../shared/content/levels/index.ts";
import type { LabyrinthPlan, Level } from "../../shared/content/levels/level.ts";

export const labyrinthArenas = (plan: LabyrinthPlan): Level[] =>
  Array.from({ length: LABYRINTH_FLOORS }, (_, below) => {
    const id = labyrinthRoomId(below + 1, floorLayout(plan, below + 1).bossKey);
    return findLevel(id, plan) as Level;
  });

/** Every level of a game that has a boss. */
export const allArenas = (plan: LabyrinthPlan): Level[] => [
  ...LEVELS.filter(({ grid }) => grid.arena),
  ...labyrinthArenas(plan),
];
