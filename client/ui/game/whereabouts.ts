import { levelNameOf } from "../../../shared/content/levels/index.ts";
import { PASSAGE_NAME } from "../../../shared/content/passage.ts";
import type { MemberState } from "../../../shared/protocol/state/game.ts";

export function whereaboutsOf({ online, activity, level }: MemberState): string {
  if (!online) return "Away";
  if (activity === "passage") return PASSAGE_NAME;
  if (activity === "downed") return `Down in ${levelNameOf(level)}`;
  return activity === "dead" ? `Fallen in ${levelNameOf(level)}` : levelNameOf(level);
}
