import { BAR_LENGTH, markerAt, zoneOf } from "../../shared/content/passage.ts";
import type { Action } from "../../shared/protocol/actions.ts";
import type { PassageState } from "../../shared/protocol/state/sheet.ts";
import type { Random } from "../../shared/random.ts";

/** Wider than the last zones, so a bot misses now and then. */
const AIM_SPREAD = BAR_LENGTH / 8;

/** What to do in the Cyclops passage, looking at the marker as it stands at `step`. */
export function passageAction(
  { scene, cover, roundStartStep }: PassageState,
  step: number,
  random: Random,
): Action | undefined {
  if (scene === "cutscene") return { type: "endCutscene" };
  const { from, to } = zoneOf(cover);
  const offBy = Math.abs(markerAt(cover, step - roundStartStep) - (from + to) / 2);
  return offBy < random.int(0, AIM_SPREAD) ? { type: "stopMarker", step } : undefined;
}
