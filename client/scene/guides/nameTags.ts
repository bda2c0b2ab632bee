import type { MemberState } from "../../../shared/protocol/state/game.ts";
import { drawHealthBar } from "../actors/marks.ts";
import { Colour, memberColour } from "../colours.ts";
import { Plane } from "../drawing/painter.ts";
import { caption, type Moment } from "../moment.ts";

const TAG_HEIGHT = 33;
const EDGE_INSET = 8;
/** Leaves the top and bottom of the screen to the HUD. */
const HUD_INSET = 44;

/** A hero's name: over their feet at `x` and `y`, or by an arrow if they are beyond the screen. */
export function drawNameTag(moment: Moment, member: MemberState, x: number, y: number): void {
  const isDowned = member.activity === "downed";
  const isOwn = member === moment.session.member;
  const name = isDowned && !isOwn ? `Help ${member.name} up! ${member.downedSeconds}` : member.name;
  if (!moment.camera.sees(x, y - 12, 8)) {
    drawArrow(moment, name, x, y - 12, memberColour(member.colour));
    return;
  }
  caption(moment, name, { x, y: y - TAG_HEIGHT }, memberColour(member.colour));
  if (isDowned) {
    drawHealthBar(moment, x, y - TAG_HEIGHT + 2, Colour.gold, member.revivedTenths / 10);
  } else if (!isOwn && member.health > 0 && member.health < member.maxHealth) {
    drawHealthBar(moment, x, y - TAG_HEIGHT + 2, Colour.green, member.health / member.maxHealth);
  }
}

/** Points from the screen's edge at a place beyond it. */
export function drawArrow(moment: Moment, name: string, x: number, y: number, colour: number) {
  const { camera, painter, atlas } = moment;
  const [middleX, middleY] = [camera.left + camera.width / 2, camera.top + camera.height / 2];
  const [across, down] = [x - middleX, y - middleY];
  const share = Math.min(
    (camera.width / 2 - EDGE_INSET) / Math.abs(across),
    (camera.height / 2 - HUD_INSET) / Math.abs(down),
  );
  const [edgeX, edgeY] = [middleX + across * share, middleY + down * share];
  painter
    .draw(Plane.text, atlas.effect("pointer"), edgeX, edgeY)
    .setRotation(Math.atan2(down, across))
    .setTint(colour);
  caption(moment, name, { x: edgeX, y: edgeY - 7 }, colour);
}
