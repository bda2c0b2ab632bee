import { levelNameOf } from "../../shared/content/levels/index.ts";

/** "Level 1", without the title that follows it. */
export const shortLevelNameOf = (id: string): string => levelNameOf(id).split(" - ")[0] ?? id;

/** "level1:crossroads-shrine" is "the crossroads shrine, Level 1". */
export function shrineNameOf(id: string): string {
  const [level = "", name = ""] = id.split(":");
  const words = name.split("-").filter((word) => word !== "shrine");
  return `the ${[...words, "shrine"].join(" ")}, ${shortLevelNameOf(level)}`;
}
