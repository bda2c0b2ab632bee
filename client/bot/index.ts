export { Brain, type Personality } from "./brain.ts";
export { Crowd } from "./crowd.ts";
export { studyLevels } from "./navigation/index.ts";
export { invite, newPlayer } from "./party.ts";
export type { Hands, Senses } from "./senses.ts";
