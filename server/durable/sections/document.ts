import { z } from "zod";

/** Saved values by section key. */
export type SavedSections = Record<string, unknown>;

/** One whole game as plain JSON: the world, and every member's character, present or absent. */
export type SaveDocument = {
  world: SavedSections;
  characters: Record<string, SavedSections>;
};

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Checks the outline only, and copies nothing: `z.record` would drop a character called `__proto__`. */
export const saveDocumentSchema = z.custom<SaveDocument>(
  (value) =>
    isObject(value) &&
    isObject(value.world) &&
    isObject(value.characters) &&
    Object.values(value.characters).every(isObject),
  "expected an object with a world and characters",
);

/** The document of a game that has not been played: every section starts fresh. */
export function emptyDocument(): SaveDocument {
  return { world: {}, characters: {} };
}
