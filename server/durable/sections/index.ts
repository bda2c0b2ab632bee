// The part of the save engine that a game's rules may import: no Node, no Colyseus, no I/O.
export {
  defineSave,
  type Migration,
  type SaveDeclaration,
  type SaveDefinition,
} from "./defineSave.ts";
export {
  emptyDocument,
  type SaveDocument,
  type SavedSections,
  saveDocumentSchema,
} from "./document.ts";
export type { LiveSave } from "./liveSave.ts";
export type { Note } from "./repair.ts";
export {
  type CharacterSection,
  type Phase,
  type Section,
  sectionsOf,
  type WorldSection,
} from "./section.ts";
