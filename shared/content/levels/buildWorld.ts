import type { Level } from "./level.ts";
import { LevelError } from "./levelError.ts";
import type { LevelFile } from "./levelFile.ts";
import { parseLevel } from "./parseLevel.ts";

/** Parses level files, in the order of their ids, with a door on each site that one claims. */
export function buildWorld(files: readonly LevelFile[]): Level[] {
  const filesById = new Map<string, LevelFile>();
  for (const file of files) {
    if (filesById.has(file.id)) throw new LevelError(file.id, "two levels have this id");
    filesById.set(file.id, { ...file, legend: { ...file.legend } });
  }
  for (const file of filesById.values()) {
    for (const marker of Object.values(file.legend)) {
      if ("door" in marker && marker.site) {
        const host = filesById.get(marker.door);
        claimSite(file.id, marker.door, marker.site, host?.legend ?? {});
        file.rank ??= host?.rank;
      }
    }
  }
  return [...filesById.values()].map(parseLevel).sort((a, b) => (a.id < b.id ? -1 : 1));
}

function claimSite(claimant: string, host: string, site: string, legend: LevelFile["legend"]) {
  for (const [glyph, marker] of Object.entries(legend)) {
    if ("site" in marker && !("door" in marker) && marker.site === site) {
      legend[glyph] = { door: claimant };
      return;
    }
  }
  throw new LevelError(claimant, `there is no level "${host}" with a free site "${site}"`);
}
