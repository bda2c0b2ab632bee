// The systems' sections, gathered: in restore order for the engine, and as what a tick compares.
import type { World } from "../state.ts";
import { RESTORE_ORDER, SYSTEMS } from "../systems.ts";
import { FIELD_SECTIONS, readAgain } from "./sections.ts";

const DECLARED = [...FIELD_SECTIONS, ...SYSTEMS.flatMap(({ sections = [] }) => sections)];
const ORDER = Object.values(RESTORE_ORDER).flat();

export const SECTIONS = DECLARED.toSorted(
  (a, b) => ORDER.indexOf(a.key) - ORDER.indexOf(b.key),
).map((section) => {
  const { key } = section;
  if (!ORDER.includes(key) && !FIELD_SECTIONS.includes(section)) {
    throw new Error(`Section "${key}" has no place in RESTORE_ORDER.`);
  }
  return section.inPhase(RESTORE_ORDER["post-player"].includes(key) ? "post-player" : "pre-level");
});

const OF_WORLD = DECLARED.flatMap((each) => (each.scope === "world" ? each.progress : []));
const OF_CHARACTER = DECLARED.flatMap((each) => (each.scope === "character" ? each.progress : []));

/** Whether the world or anyone online has made progress since the last call. Each that has gets a new revision. */
export function takeProgress(world: World): boolean {
  let progress = readAgain(world, OF_WORLD, world.lastProgress);
  if (progress) world.revision++;
  for (const character of world.online) {
    if (!readAgain(character, OF_CHARACTER, character.lastProgress)) continue;
    character.revision++;
    progress = true;
  }
  return progress;
}
