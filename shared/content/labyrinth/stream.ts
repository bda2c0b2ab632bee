import { type Random, randomFrom } from "../../random.ts";
import type { LabyrinthPlan } from "../levels/level.ts";

/** Friends pass seeds on by typing them, so letter case and surrounding spaces do not count. */
export const streamOf = (plan: LabyrinthPlan, ...names: (string | number)[]): Random =>
  randomFrom("labyrinth", plan.seed.normalize("NFKC").trim().toLowerCase(), ...names);
