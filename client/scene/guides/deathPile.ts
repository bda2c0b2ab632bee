import { PIXEL } from "../../../shared/movement/units.ts";
import { motionX, motionY } from "../../../shared/protocol/motion.ts";
import { Colour } from "../colours.ts";
import { caption, type Moment } from "../moment.ts";
import { drawArrow } from "./nameTags.ts";

const WORDS = "Where you fell";

/** Leads a hero back to their belongings, once they are in the right level. */
export function drawDeathPile(moment: Moment): void {
  const { sheet, level, camera, session } = moment;
  if (sheet.pileLevel !== level.id || session.member?.activity !== "playing") return;
  const [x, y] = [motionX(sheet.pilePlace) / PIXEL, motionY(sheet.pilePlace) / PIXEL];
  if (camera.sees(x, y, 0)) caption(moment, WORDS, { x, y: y - 24 }, Colour.rose);
  else drawArrow(moment, WORDS, x, y, Colour.rose);
}
