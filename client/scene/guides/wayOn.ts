import { PIXEL } from "../../../shared/movement/units.ts";
import { wayOnFrom } from "../../words/goal.ts";
import { Colour } from "../colours.ts";
import type { Moment } from "../moment.ts";
import { drawArrow } from "./nameTags.ts";

/** An arrow at the screen's edge, towards the next thing that the climb asks for. */
export function drawWayOn(moment: Moment): void {
  const { level, state, body, camera } = moment;
  const way = wayOnFrom(level, state.world, body);
  if (!way) return;
  const [x, y] = [way.at.x / PIXEL, way.at.y / PIXEL];
  if (!camera.sees(x, y, 0)) drawArrow(moment, way.name, x, y, Colour.gold);
}
