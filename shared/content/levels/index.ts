import { buildWorld } from "./buildWorld.ts";
import type { LabyrinthPlan, Level } from "./level.ts";
import * as maps from "./maps/index.ts";

export const FIRST_LEVEL = "level1";

export const LEVELS: readonly Level[] = buildWorld(Object.values(maps));

const fixedLevel = (id: string) => LEVELS.find((level) => level.id === id);

export function findLevel(id: string, _plan: LabyrinthPlan): Level | undefined {
  return fixedLevel(id);
}

export function levelNameOf(id: string): string {
  return fixedLevel(id)?.name ?? id;
}
