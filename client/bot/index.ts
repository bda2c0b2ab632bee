export { Brain, type Personality } from "./brain.ts";
export { Crowd } from "./crowd.ts";
export { studyLevels } from "./navigation/index.ts";
export { type BotParty, formParty, invite, newPlayer } from "./party.ts";
export type { Hands, Senses } from "./senses.ts";
