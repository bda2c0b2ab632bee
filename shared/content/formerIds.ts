/**
 * Ids that saves may hold and the content no longer has, each with its present id, or with null if
 * it is gone. Renaming a level renames every `<level>:<name>` in it. Never remove an entry.
 *
 * For example: `["Bird", "Owl"]`, `["level1:gate-shrine", null]`.
 */
export const FORMER_IDS = new Map<string, string | null>([]);

/** One that is gone keeps its name, so that a restore can say what it skipped. */
export function currentId(id: string): string {
  const [level = "", ...name] = id.split(":");
  const next = FORMER_IDS.get(id) ?? [FORMER_IDS.get(level) ?? level, ...name].join(":");
  return next === id ? id : currentId(next);
}
