// One line for each kind of enemy.

export { centaur } from "./centaur.ts";
export { cerberus } from "./cerberus.ts";
export { cyclops } from "./cyclops.ts";
export { harpy } from "./harpy.ts";
export { medusa } from "./medusa.ts";
export { minotaur } from "./minotaur.ts";
export { rangedHarpy } from "./rangedHarpy.ts";
export { rangedSkeleton } from "./rangedSkeleton.ts";
export { skeleton } from "./skeleton.ts";
export { zeus } from "./zeus.ts";
