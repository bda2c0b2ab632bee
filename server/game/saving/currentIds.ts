import { currentId, FORMER_IDS } from "../../../shared/content/formerIds.ts";
import type { SaveDocument, SavedSections } from "../../durable/sections/index.ts";

/** Fields that hold a player's own text, which may spell an id by chance. */
const FREE_TEXT = new Set(["seed", "name", "memberId"]);

function renamed(value: unknown): unknown {
  if (typeof value === "string") return currentId(value);
  if (Array.isArray(value)) return value.map(renamed);
  if (typeof value !== "object" || value === null) return value;
  return mapEntries(value, (key, inner) => [
    currentId(key),
    FREE_TEXT.has(key) ? inner : renamed(inner),
  ]);
}

const mapEntries = <Value>(object: object, map: (key: string, value: Value) => [string, Value]) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => map(key, value)));

const inSections = (sections: SavedSections) =>
  mapEntries(sections, (key, value) => [key, renamed(value)]);

/** The same save, with each id that has been renamed since under its present name. */
export function withCurrentIds(saved: SaveDocument): SaveDocument {
  if (FORMER_IDS.size === 0) return saved;
  const characters = mapEntries<SavedSections>(saved.characters, (id, each) => [
    id,
    inSections(each),
  ]);
  return { ...saved, world: inSections(saved.world), characters };
}
